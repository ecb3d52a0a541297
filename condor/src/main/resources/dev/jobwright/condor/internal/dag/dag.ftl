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
  <#if node.jobName??>
# The job ${node.jobName}
  </#if>
JOB ${node.name} <#if node.runsJob>${directory}${node.name}.sub<#else>none NOOP</#if>
  <#if node.category??>
CATEGORY ${node.name} ${node.category}
  </#if>
  <#if gate?? && node.conditions?has_content>
SCRIPT PRE ${node.name} /bin/sh ${directory}${gate} pre ${node.name}<#list node.conditions as condition> ${condition}</#list>
    <#if !node.isVerdict>
PRE_SKIP ${node.name} 99
    </#if>
  </#if>
  <#if gate?? && !node.isVerdict>
SCRIPT POST ${node.name} /bin/sh ${directory}${gate} post ${node.name} $RETURN
  </#if>
  <#if node.retries??>
    <#-- To DAGMan, -1002 is the exit code of a job that was removed, as at its time limit. -->
RETRY ${node.name} ${node.retries} UNLESS-EXIT -1002
  </#if>
</#list>
<#list throttles as throttle>
MAXJOBS ${throttle.category} ${throttle.most}
</#list>
<#if edges?has_content>

</#if>
<#list edges as edge>
PARENT<#list edge.parents as parent> ${parent}</#list> CHILD<#list edge.children as child> ${child}</#list>
</#list>
