<#-- A command that needs lines before it. The subshell keeps their effects from later steps. -->
(
<#list before as line>
  ${line}
</#list>
  <#if exec>exec </#if>${command}
)<#if background> &</#if>
