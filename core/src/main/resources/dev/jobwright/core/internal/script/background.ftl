<#--
  What follows a step that runs in the background. The last of a group waits for them all, from
  last to first, so that the status that stays is that of the first step that failed.
-->
${pid}=$!
<#if group?has_content>
  <#if signal??>
trap 'signalled=1<#if checkpoint> checkpoint_due=1</#if>; <#list signalCommands as command>${command} || true<#sep>; </#list>' ${signal}
  </#if>
  <#assign wait = signal???then("wait_for_step", "wait")>
  <#if group?size == 1>
${wait} "$${pid}"
  <#else>
steps_status=0
    <#list group?reverse as member>
      <#if continueOn??>
        <#-- One step's "saved" must not hide another's failure. -->
${wait} "$${member}" || case $waited:$steps_status in ${continueOn}:[!0]*) ;; *) steps_status=$waited ;; esac
      <#else>
${wait} "$${member}" || steps_status=$?
      </#if>
    </#list>
[ "$steps_status" -eq 0 ] || exit "$steps_status"
  </#if>
</#if>
