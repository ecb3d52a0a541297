<#-- A task's own function is an argument of its launcher, so lines with values travel apart from it. -->
# shellcheck disable=SC2317,SC2329 # Each task calls it.
${name}() {
<#list lines as line>
  ${line}
</#list>
}
${variable}=$(declare -f<#list helpers as helper> ${helper}</#list> ${name})
export ${variable}
