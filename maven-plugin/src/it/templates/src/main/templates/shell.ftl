#!${interpreter}
${prologue}
echo ${params.greeting} from ${job.name}
${setup}
<#if job.name != "silent">
  <#list steps as step>
${step.code}
  </#list>
</#if>
${epilogue}
