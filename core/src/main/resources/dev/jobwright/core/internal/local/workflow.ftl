<#-- A workflow as one script that needs only bash. -->
#!/bin/bash
# Runs a workflow, one job at a time. A job that fails stops those that come after it.

<#if isPlain>
script=$(mktemp) && chmod +x "$script" || exit
trap 'rm -f "$script"' EXIT
succeeded=()
<#else>
script=$(mktemp) && chmod +x "$script" && ends=$(mktemp -d) && ends=$(cd "$ends" && pwd) || exit
trap 'rm -rf "$script" "$ends"' EXIT
</#if>
workflow_status=0

${runJob}
<#list jobs as job>

run_job ${job.number} ${job.name}<#list job.arguments as argument> ${argument}</#list> ${job.hereDocument}
</#list>

exit "$workflow_status"
