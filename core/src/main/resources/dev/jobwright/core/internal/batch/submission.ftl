<#-- What the client runs to queue some jobs, whose scripts it has written to the host. -->
set -eo pipefail

${preparation}

${submitFunction}
<#list queued as parent>
ids[${parent.number}]=${parent.id}
</#list>
<#list jobs as job>
submit ${job.number} ${job.name} ${job.command} ${job.script}
</#list>
