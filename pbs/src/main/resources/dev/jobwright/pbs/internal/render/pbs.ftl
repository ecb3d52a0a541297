<#--
  A job as a script for qsub. The manual's page on templates lists the values.
  An empty value leaves no line behind.
-->
<@block.shebang>
#!${interpreter}
</@block.shebang>
<#-- qsub reads directives only above the first command. -->
<@block.directives>
<#list directives as directive>
#PBS ${directive.text}
</#list>
</@block.directives>
<#if script??>
  <#-- The job's own whole script, which may be in any language. -->
${script}<#rt>
<#else>

${prologue}

<@block.setup>
${setup}
</@block.setup>

<@block.steps>
<#list steps as step>
${step.code}
</#list>
</@block.steps>

${epilogue}
</#if>
