<#-- A workflow as a file for condor_submit_dag. -->
<#if config??>
CONFIG ${directory}${config}
</#if>
<#if variables?has_content>
ENV GET<#list variables as variable> ${variable}</#list>
</#if>
<#if statusFile??>
NODE_STATUS_FILE ${directory}${statusFile.name} ${statusFile.seconds}
</#if>
<#if config?? || variables?has_content || statusFile??>

</#if>
<#list nodes as node>
  <#if node.renamed>
# The job ${node.jobName}
  </#if>
JOB ${node.name} ${directory}${node.name}.sub
  <#if node.retries != 0>
    <#-- To DAGMan, -1002 is the exit code of a job that was removed, as at its time limit. -->
RETRY ${node.name} ${node.retries} UNLESS-EXIT -1002
  </#if>
</#list>
<#if edges?has_content>

</#if>
<#list edges as edge>
PARENT<#list edge.parents as parent> ${parent}</#list> CHILD<#list edge.children as child> ${child}</#list>
</#list>
