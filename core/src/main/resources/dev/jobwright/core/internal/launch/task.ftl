<#-- The function that a launcher runs in each task. It travels there through "declare -f". -->
<#if exported?has_content>
export<#list exported as variable> ${variable}</#list>
</#if>
# shellcheck disable=SC2317,SC2329 # Each task calls it.
${name}() {
  set -eo pipefail
<#list preparation as line>
  ${line}
</#list>
<#list command as line>
  <#if exec && line?is_first>exec </#if>${line}
</#list>
}
