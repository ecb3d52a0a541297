<#--
  Shell code. The subshell keeps a "cd" from later steps, and turns a failed "a && b", which
  "set -e" lets pass, into a failed step. A signal goes to its whole process group, so it ignores it.
-->
(
<#if signal??>
  trap : ${signal}
</#if>
<#list before as line>
  ${line}
</#list>
<#list redirections as redirection>
  exec ${redirection}
</#list>
<#if oneLine>  </#if>${code}
<#if onlyComments>
  :
</#if>
)<#if background> &</#if>
