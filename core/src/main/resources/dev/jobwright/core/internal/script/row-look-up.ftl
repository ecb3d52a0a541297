<#--
  Sets the variables of a task's row, from a large table. The table is at the end of a file, or the
  row is the next line on descriptor 9.
-->
<#if file??>
${findRow}
jobwright_row=()
find_row ${file} ${index} ${count} || exit
<#else>
jobwright_row=()
LC_ALL=C read -r -u 9 jobwright_line || exit
eval "jobwright_row=($jobwright_line)"
exec 9<&-
</#if>
<#list variables as variable>
export ${variable}="<#noparse>${jobwright_row[</#noparse>${variable?index}]}"
</#list>
