<#--
  What bash on the host reads for every command. The marks separate the reply from what login
  scripts print, and the command's status from that of ssh. The braces keep a script that arrives
  only in part from running at all.
-->
{ echo ${mark}; echo ${mark} >&2; (
<#if createsDirectory>
mkdir -p -- ${directory} && cd -- ${directory} || exit
<#else>
if [[ -d ${directory} ]]; then cd -- ${directory} || exit; fi
</#if>
${code}
) </dev/null; echo "${mark} $?"; }
