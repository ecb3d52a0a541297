<#-- A workflow as one script that holds its jobs' scripts, and queues them in order. -->
#!/bin/bash
# Queues a workflow. Run it with bash, not with ${program}.

set -eo pipefail

${preparation}

${submitFunction}
trap finish EXIT
<#list directories as directory>
mkdir -p -- ${directory}
</#list>
<#list jobs as job>

submit ${job.number} ${job.name} ${job.command} ${job.script}
  <#list job.followUp as call>
${call}
  </#list>
  <#if job.held>
held+=("$handle")
  </#if>
</#list>
