<#--
  Steps that call helpers. As a function they can stand first, where a reader looks for them. Set-up
  joins them, unless it would then mean something else: see ShellSteps.mayNeedTopLevel.
-->
main() {
<#list steps as step>
  <#list step as line>
    <#-- The further lines of an entry may be inside quotes or a here-document. -->
<#if !line?markup_string?contains("\n")>  </#if>${line}
  </#list>
  <#if step?size gt 1 && step?has_next>

  </#if>
</#list>
}

# Helpers. The last line runs the steps above.
<#list functions as function>

${function}
</#list>

main "$@"
