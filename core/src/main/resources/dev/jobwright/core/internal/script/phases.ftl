<#--
  The steps of a job that goes on after a failure or a cancel: see begin_steps.sh. A shell runs a trap
  only between its foreground commands, so a phase that must get the warning signal runs in the background.
-->
begin_steps<#if signal??> ${signal}</#if>
<#-- At a terminal, Ctrl-C is for the program, which may well go on. -->
<#if interactive>
trap : INT
</#if>
<#if earlierStatus??>
keep_status "$${earlierStatus}"
</#if>
<#list before as line>
${line}
</#list>
<#list phases as phase>
(
  begin_phase <#if phase.always>always<#else>on-success</#if>
  <#if interactive>
  trap - INT
  </#if>
  <#list phase.lines as line>
    <#-- The further lines of an entry may be inside quotes or a here-document. -->
<#if !line?markup_string?contains("\n")>  </#if>${line}
  </#list>
  <#if signal??>
) <&0 &
job_phase=$!
wait_for_step "$job_phase"
  <#else>
)
  </#if>
keep_status $?
</#list>
<#list after as line>
${line}
</#list>
end_steps
