<#--
  What runs before the first step: the task's row, then set-up, the job's variables and its
  directory. Files that are sourced are not written for "set -e", so only their last status counts.
-->
<#macro source>
# shellcheck source=/dev/null
<#if bash>source<#else>.</#if> <#nested> || exit
</#macro>
<#if rows??>
case ${index} in
  <#list rows as row>
  ${row?index}) export<#list row as name, value> ${name}=${value}</#list> ;;
  </#list>
esac
</#if>
<#list actions as action>
  <#switch action.kind>
    <#on "module">
      <#-- A job that inherits no environment has no "module" until a profile script defines it. -->
      <#if action.first>
# shellcheck source=/dev/null
command -v module >/dev/null || for init in /etc/profile.d/*mod*.sh; do . "$init" || true; done
      </#if>
module ${action.code}
    <#on "spack">
      <#if action.first>
        <@source><#noparse>"${SPACK_ROOT:-$(spack location --spack-root)}/share/spack/setup-env.sh"</#noparse></@source><#t>
      </#if>
spack ${action.code} || exit
    <#on "conda">
      <#if action.first>
        <@source><#noparse>"$("${CONDA_EXE:-conda}" info --base)/etc/profile.d/conda.sh"</#noparse></@source><#t>
      </#if>
conda activate ${action.code} || exit
    <#on "source">
      <@source>${action.code}</@source><#t>
    <#on "chain">
      <#-- "set -e" lets a failed "a && b" pass. -->
${action.code}
(exit $?) || exit
    <#default>
${action.code}
  </#switch>
</#list>
<#if restoresOptions>
set -e<#if bash>o pipefail</#if> # Set-up may have turned it off.
</#if>
<#list lines as line>
${line}
</#list>
