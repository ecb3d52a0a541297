<#-- The file "plan" of a local submission. supervisor.sh sources it, and explains the variables. -->
slots=<#if parallelism??>${parallelism}<#else>$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN || echo 1)</#if>
<#list jobs as job>
label[${job?index}]=<#noparse>${folder##*/}</#noparse><#if isWorkflow>.${job?index}</#if>
waiting[${job?index}]=${job.parentCount}
children[${job?index}]='<#list job.children as child>${child}<#sep> </#list>'
  <#if job.taskChildren?has_content>
task_children[${job?index}]='<#list job.taskChildren as child>${child}<#sep> </#list>'
  </#if>
  <#if job.pairs != 0>
pairs[${job?index}]=${job.pairs}
  </#if>
  <#if job.indices??>
indices[${job?index}]='${job.indices?join(" ")}'
  </#if>
  <#if job.throttle??>
throttle[${job?index}]=${job.throttle}
  </#if>
  <#if job.seconds??>
limit[${job?index}]=${job.seconds}
  </#if>
  <#-- Only print_usage.sh reads this. -->
  <#if job.mebibytes??>
mebibytes[${job?index}]=${job.mebibytes}
  </#if>
  <#if !job.inheritsEnv>
bare[${job?index}]=1
    <#if job.secrets?has_content>
secrets[${job?index}]=${job.secrets}
    </#if>
  </#if>
</#list>
