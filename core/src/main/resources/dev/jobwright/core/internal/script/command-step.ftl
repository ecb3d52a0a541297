<#-- A command that needs lines before it. The subshell keeps their effects from later steps. -->
(
<#list before as line>
  ${line}
</#list>
<#list command as line>
  <#if exec && line?is_first>exec </#if>${line}
</#list>
)<#if background> &</#if>
