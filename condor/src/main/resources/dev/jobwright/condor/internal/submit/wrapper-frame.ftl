<#-- The wrapper's own lines around the job's set-up and steps. wrapper.ftl lays out the whole. -->
<#if preferBash??>
${preferBash}
</#if>
<#if nodeVariable??>
${nodeVariable}=$(uname -n)
export ${nodeVariable}
</#if>
<#-- The variables and the working directory of a container that HTCondor has started. -->
${containerSettings}
<#if callsEngine>
  <#-- HTCondor signals only the wrapper, and kills the job's other processes when that ends. -->
# When the job is stopped, wait for its containers to go.
trap 'kill -TERM -- "-$!"; while kill -0 -- "-$!" 2>/dev/null; do sleep 1; done; exit 143' TERM
set -m
(
# shellcheck disable=SC2034 # Only Podman's and Docker's watchers read it.
job_shell=$BASHPID
</#if>
${body}
<#if callsEngine>
  <#-- Without the exit, bash could replace the subshell with its last command. -->
exit
) &
set +m
wait "$!"
</#if>
