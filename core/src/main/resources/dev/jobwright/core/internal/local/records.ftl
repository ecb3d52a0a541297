<#-- Finds the local scheduler's records, and calls a function of records.sh for some submissions. -->
<#if directory??>
records=<#if isRelative>"$PWD"/</#if>${directory}
<#else>
records=<#noparse>"${XDG_STATE_HOME:-${HOME:-$(cd ~ && pwd)}/.local/state}/jobwright/local"</#noparse>
</#if>
${functions}
<#list calls as call>
folder=$records/${call.submission}
${call.command}
</#list>
