<#--
  The script that HTCondor starts when a job is more than one command. The prologue and the epilogue
  hold the lines of wrapper-frame.ftl.
-->
<@block.shebang>
#!${interpreter}
</@block.shebang>
<#if script??>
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
