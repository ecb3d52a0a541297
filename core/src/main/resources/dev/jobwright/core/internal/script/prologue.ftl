<#-- The shell's options, and any functions that cannot follow the steps: see main.ftl. -->
<#if bash>
set -eo pipefail
<#else>
set -e
</#if>
<#if signal??>
  <#if bash>
set -m # Each step gets a process group, and default signal handling.
  <#else>
<#noparse>[ -z "${BASH_VERSION-}" ] || set -m # Other shells need a terminal for it.</#noparse>
  </#if>
trap : ${signal}
${waitForStep}
</#if>
<#list functions as function>

${function}
</#list>
