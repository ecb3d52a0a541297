<#-- A workflow as one script that needs only bash. -->
#!/bin/bash
# Runs a workflow, one job at a time. A job that fails stops those that come after it.

script=$(mktemp) && chmod +x "$script" || exit
trap 'rm -f "$script"' EXIT
succeeded=()
workflow_status=0

${runJob}
<#list jobs as job>

run_job ${job.number} ${job.name}<#list job.parents as parent> ${parent}</#list> ${job.hereDocument}
</#list>

exit "$workflow_status"
