<#-- A workflow as one script that holds its jobs' scripts, and queues them in order. -->
#!/bin/bash
# Queues a workflow. Run it with bash, not with ${program}.

set -eo pipefail

${preparation}

${submitFunction}
<#noparse>trap '(($? == 0)) || echo "Stopped. Already queued: ${ids[*]:-nothing}" >&2' EXIT</#noparse>
<#list directories as directory>
mkdir -p -- ${directory}
</#list>
<#list jobs as job>

submit ${job.number} ${job.name} ${job.command} ${job.script}
</#list>
