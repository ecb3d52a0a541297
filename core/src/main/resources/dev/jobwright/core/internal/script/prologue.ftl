<#-- The shell's options, and any functions that cannot follow the steps: see main.ftl. -->
<#-- A trap that a user's template has set stays, and makes the shell wait just the same. -->
set -e<#if bash>o pipefail</#if><#if onTerm??>; <#if mayHaveTrap>[[ $(trap -p TERM) ]] || </#if>${onTerm}</#if>
<#if signal??>
  <#if bash>
set -m # Each step gets a process group, and default signal handling.
  <#else>
<#noparse>[ -z "${BASH_VERSION-}" ] || set -m # Other shells need a terminal for it.</#noparse>
  </#if>
trap <#if checkpoint>checkpoint_due=1<#else>:</#if> ${signal}
${waitForStep}
</#if>
<#list functions as function>

${function}
</#list>
