<#-- Every value is empty or ends in a line break. Unrolled, since a loop costs as much as the rest. -->
${shebang}${directives}<#rt>
<#if opening?has_content>

${opening}<#rt>
</#if>
<#if setup?has_content>

${setup}<#rt>
</#if>
<#if steps?has_content>

${steps}<#rt>
</#if>
<#if closing?has_content>

${closing}<#rt>
</#if>
