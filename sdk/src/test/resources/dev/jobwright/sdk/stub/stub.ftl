#!${interpreter}
<#list directives as directive>
#STUB ${directive.text}
</#list>
${prologue}
${setup}
<#list steps as step>
${step.code}
</#list>
${epilogue}
