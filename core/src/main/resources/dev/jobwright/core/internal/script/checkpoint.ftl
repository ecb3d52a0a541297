<#--
  One attempt of a job with a checkpoint. The body is a background subshell, so that this shell takes
  signals at once, and decides what follows only when the body has tidied up.
-->
# Checkpoints and restarts. The job itself follows "begin_attempt".
# shellcheck disable=SC2317,SC2329 # Traps call these functions.
{
<#list functions as function>
${function}
  <#sep>

</#list>
}
checkpoint_signal=${signal} continue_on=<#if continueOn??>${continueOn}<#else>''</#if> max_restarts=${maxRestarts} max_retries=${retries}
<#if unsaved??>
unsaved_status=${unsaved} # The outputs are not back from the scratch folder.
</#if>
<#if before??>
seconds_to_signal=<#if after??>${after}<#else>''</#if> seconds_to_save=${before}
</#if>
${counting}
<#if loops>
while :; do
</#if>
begin_attempt
<#if bash>
# shellcheck disable=SC2317,SC2329 # Tasks call some of the helpers.
(
${body}
) &
<#else>
  <#-- Without job control, a background command would get no input. -->
exec 3<&0
(
exec <&3 3<&-
${body}
) &
</#if>
end_attempt "$!"
<#if loops>
done
</#if>
