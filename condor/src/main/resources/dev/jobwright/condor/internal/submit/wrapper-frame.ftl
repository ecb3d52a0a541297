<#-- The wrapper's own lines around the job's set-up and steps. wrapper.ftl lays out the whole. -->
<#if preferBash??>
${preferBash}
</#if>
<#if nodeVariable??>
${nodeVariable}=$(uname -n)
export ${nodeVariable}
</#if>
<#if resume??>
${resume}
</#if>
${secrets}
<#-- The variables and the working directory of a container that HTCondor has started. -->
${containerSettings}
<#if earlierLogs?has_content>
# The output of earlier attempts, where files are moved.
  <#list earlierLogs as log>
cat ${log} 2>/dev/null
  </#list>
</#if>
<#if signalsGroup>
  <#-- The job's other processes are killed as soon as the wrapper ends. -->
# A cancel signals only this shell. Pass it on, and wait for the programs.
trap 'kill -TERM -- "-$!"; while kill -0 -- "-$!" 2>/dev/null; do sleep 1; done; exit 143' TERM
set -m
(
</#if>
<#if callsEngine>
# shellcheck disable=SC2034 # Only Podman's and Docker's watchers read it.
job_shell=$BASHPID
</#if>
${body}
<#if callsEngine>
  <#-- Without the exit, bash could replace the subshell with its last command. -->
exit
</#if>
<#if signalsGroup>
) &
set +m
wait "$!"
</#if>
