<#-- Does for a job what a scheduler would: its ids, its array, its directory and its logs. -->
<#-- The supervisor then takes the last line of the task's output for the cause. -->
<#macro orExit>|| <#if recordsLogs>{ : >|"$JOBWRIGHT_RECORD.unstarted"; exit 1; }<#else>exit</#if></#macro>
<#if table??>
# The rows. Each task reads the next.
exec 9${table}
</#if>
<#if readsInput>
{ # Bash reads a group whole, so this can be piped to it.
</#if>
<#if setsNodeName>
export JOBWRIGHT_NODE=$HOSTNAME
</#if>
<#-- All tasks run, one after another. The status is that of the last that failed. -->
<#if indices??>
  <#if hasStep>
((BASH_VERSINFO[0] >= 4)) || { echo "An array with a step needs bash 4 or later." >&2; exit 1; }
  </#if>
array_status=0
for index in <#if indices?size == 1>${indices[0]}<#else>$(printf '%s\n'<#list indices as range> ${range}</#list> | sort -nu)</#if>; do
(
export JOBWRIGHT_ARRAY_ID=$$ JOBWRIGHT_ARRAY_INDEX=$index JOBWRIGHT_JOB_ID=$$_$index
<#elseif setsJobId>
export JOBWRIGHT_JOB_ID=$$
</#if>
<#if setRow??>
${setRow}
</#if>
<#-- See run_job_if.sh. A skipped task has still read its row. -->
<#if isPaired>
[[ ! -e $JOBWRIGHT_TASKS/$index.skipped ]] || exit 0
</#if>
<#if enterWorkdir??>
${enterWorkdir} <@orExit/>
</#if>
<#list logs as log>
  <#-- A log is opened before set-up picks the task's row from a small table. -->
  <#list log.columns as column>
log_column=(${column.cells})
${column.variable}=<#noparse>${log_column[JOBWRIGHT_ARRAY_INDEX]}</#noparse>
  </#list>
  <#if log.mayNeedDirectory>
mkdir -p -- "$(dirname -- ${log.path})"<#if recordsLogs> <@orExit/></#if>
  </#if>
exec <#if log.stream == "stderr">2</#if>><#if recordsLogs>|</#if>${log.path}<#if log.takesErrors> 2>&1</#if> <@orExit/>
  <#-- The path is known only now. Whoever reads the log later finds it in the task's record. -->
  <#if recordsLogs>
(log=${log.path}; [[ $log == /* ]] || log=$PWD/$log; printf '%s\0' "$log") >|"$JOBWRIGHT_RECORD.${log.stream}"
  </#if>
</#list>
${body}
<#if indices??>
)
task_status=$?
((task_status == 0)) || array_status=$task_status
  <#if isPaired>
[[ $task_status != 0 || -e $JOBWRIGHT_TASKS/$index.skipped ]] || : >"$JOBWRIGHT_TASKS/$index.ok"
  </#if>
done
exit "$array_status"
</#if>
<#if readsInput>
}
</#if>
