<#--
  Enters the job's directory, and sends all further output to its logs. Their absolute paths stay in
  jobwright_stdout and jobwright_stderr. Until the last line, errors go where the scheduler sends them.
-->
<#macro keep log><#if log.shared>1<#elseif restarted??>"$keep_logs"<#else>''</#if></#macro>
${openLog}
cd ${directory} || exit
<#if restarted??>
# shellcheck disable=SC2034
if ${restarted}; then keep_logs=1; else keep_logs=; fi
</#if>
open_log ${stdout.path} <@keep stdout/>
jobwright_stdout=$log
<#if stderr??>
open_log ${stderr.path} <@keep stderr/>
</#if>
jobwright_stderr=$log
<#-- In a submitted job, Frame names a record. A job that this one submits must not inherit that. -->
<#noparse>[[ -z ${JOBWRIGHT_RECORD-} ]] || printf '%s\0%s' "$jobwright_stdout" "$jobwright_stderr" >|"$JOBWRIGHT_RECORD.logs"</#noparse>
<#noparse>[[ -z ${JOBWRIGHT_RECORD-} ]] || echo 'opened 1' >>"$JOBWRIGHT_RECORD"</#noparse>
export -n JOBWRIGHT_RECORD
exec >>"$jobwright_stdout" 2>>"$jobwright_stderr"
