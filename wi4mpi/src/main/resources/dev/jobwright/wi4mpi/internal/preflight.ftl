<#--
  What runs on the host before a translated step. It stops the job at the first root or file that
  is missing. What the tasks read is exported.
-->
<#assign open><#noparse>${</#noparse></#assign><#t>
<#-- What stands before a path: a blank, or a new line if the paths are long. -->
<#assign gap = longPaths?then(" \\\n  ", " ")?no_esc>
<#list roots as root>
  <#if root.variable??>
: "${open}${root.variable}:?set it to the prefix of ${root.title}, or give translate.${root.field}}"
  </#if>
require_prefix ${root.name}${gap}${root.path}
</#list>
<#if search??>
${search.variable}=$(find_library_directory${gap}${search.lib}${gap}${search.library})
  <#if search.exported>
export ${search.variable}
  </#if>
</#if>
<#list requiredFiles as file>
require_file ${target}${gap}${file}
</#list>
<#if tree??>
${tree}=$(find_install_tree${gap}${cLibrary}${gap}${targetRoot})
export ${tree}
</#if>
