<#--
  A job as a script for Grid Engine's qsub. The manual's page on templates lists the values.
  An empty value leaves no line behind.
-->
<#-- Some sites go by this line and the others by -S. Either way the job gets a login shell. -->
<@block.shebang>
#!${interpreter} -l
</@block.shebang>
<#-- Keep directives above the first command. Those below it are hidden from qsub, as a job's own text is. -->
<@block.directives>
<#list directives as directive>
#$ ${directive.text}
</#list>
</@block.directives>
<#if script??>
  <#-- Code that runs the job's own whole script. -->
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
