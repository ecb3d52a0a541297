<#--
  The call of sbatch, up to its script. It unsets the variables that would overrule a directive.
  Without --kill-on-invalid-dep, the children of a failed job would be pending for ever.
-->
env<#list unset?chunk(3) as line><#list line as variable> -u ${variable}</#list><#if (unset?size > 1)> \
 </#if></#list> sbatch ${mode}<#rt>
<#if dependencies??>
 \
  --kill-on-invalid-dep=yes --dependency="${dependencies}"<#if ownDependency??>${ownDependency}</#if>
</#if>
