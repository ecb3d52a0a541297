<#-- Runs a whole script from a file, which some interpreters read again. The scheduler removes TMPDIR. -->
<#list firstLines as line>
${line}
</#list>
job_script=$(mktemp) || exit
cat >"$job_script" ${script}
exec<#list interpreter as word> ${word}</#list> "$job_script" "$@"
