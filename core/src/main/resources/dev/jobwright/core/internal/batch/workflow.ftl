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

  <#-- A table is named after its text, so waiting tasks never see theirs change. -->
  <#list job.tables as table>
cat >${table.name}.$$ ${table.text}
mv -f ${table.name}.$$ ${table.name}
  </#list>
  <#list job.before as code>
${code}
  </#list>
submit ${job.number} ${job.name} ${job.command} ${job.script}
  <#list job.followUp as call>
${call}
  </#list>
  <#list job.arrayId as id>
echo "The whole array, as jobwright names it: ${id}<#noparse>${handle#"${handle%@*}"}</#noparse>" >&2
  </#list>
  <#if job.held>
held+=("$handle")
  </#if>
</#list>
