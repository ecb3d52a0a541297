<#-- Writes files into the current directory. printf is built in, so no argument is too long. -->
<#list files as file>
printf %s ${file.text} >${file.path}
</#list>
<#if executables?has_content>
printf '%s\0'<#list executables as path> ${path}</#list> | xargs -0 chmod +x
</#if>
