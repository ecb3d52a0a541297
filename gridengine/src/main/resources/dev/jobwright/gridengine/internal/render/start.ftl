<#-- The first lines of a script. -->
<#if index??>
${index}
  <#-- The recorder gives the later parts of an array the first part's id. -->
export JOBWRIGHT_ARRAY_ID=<#if mayBePart><#noparse>${JOBWRIGHT_ARRAY_ID:-$JOB_ID}</#noparse><#else>$JOB_ID</#if>
export JOBWRIGHT_JOB_ID=$JOBWRIGHT_ARRAY_ID.$JOBWRIGHT_INDEX
</#if>
open_logs() {
${openLogs}
}
<#-- Grid Engine's own log is /dev/null, so a trial finds out what would go wrong. -->
if ! problem=$(open_logs 2>&1); then
  echo "$problem" >&2 # For the recorder.
  echo "$problem" >>"$SGE_O_WORKDIR"/${name}.e"$JOB_ID"
  exit 1
fi
open_logs
<#if notify??>
# Grid Engine announces the job's end with USR2, and its soft time limit with USR1. Programs expect TERM.
${notify}
  <#list signals as signal>
trap <#if signal.taken>:<#else>''</#if> ${signal.name}
  </#list>
  <#-- The watcher is nobody's child, since a plain "wait" would wait for it. -->
(watch_notices <#if signals[0].taken>''<#else>1</#if> &) >/dev/null
</#if>
<#if inherits>
<#noparse>PATH=${SGE_O_PATH:-$PATH}</#noparse> # The login shell has replaced the one that -V brought.
</#if>
<#list passed as variable>
[[ <#noparse>${</#noparse>${variable}-} ]] || unset ${variable}<#if variable?is_first> # -v sets it even if the submitter has not.</#if>
</#list>
