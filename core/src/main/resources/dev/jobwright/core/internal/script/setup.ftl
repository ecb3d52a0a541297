<#--
  What runs before the first step: the task's row, then set-up, the job's variables and its
  directory. Files that are sourced are not written for "set -e", so only their last status counts.
-->
<#if rows??>
case ${index} in
  <#list rows as row>
  ${row?index}) <#list row as line>${line}<#sep>
    </#list> ;;
  </#list>
esac
</#if>
<#list actions as action>
  <#switch action.kind>
    <#on "checked">
${action.code} || exit
    <#on "source">
# shellcheck source=/dev/null
<#if bash>source<#else>.</#if> ${action.code} || exit
    <#on "chain">
      <#-- "set -e" lets a failed "a && b" pass. -->
${action.code}
(exit $?) || exit
    <#on "options">
set -e<#if bash>o pipefail</#if> # Set-up may have turned it off.
    <#default>
${action.code}
  </#switch>
</#list>
<#list lines as line>
${line}
</#list>
