<#--
  A job as a script that needs only bash. The manual's page on templates lists the values.
  An empty value leaves no line behind.
-->
<@block.shebang>
#!${interpreter}
</@block.shebang>
<@block.directives/>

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
