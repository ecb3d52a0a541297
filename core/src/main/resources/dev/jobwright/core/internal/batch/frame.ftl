<#--
  What Frame puts above a script's first command. queue_job fills in an empty jw_folder, and the
  recorder knows its own end by the last line.
-->
# Jobwright's recorder. It runs the script below it, and notes how that ended.
${functions}
${recorder}
<#if conditions?has_content>
${gate}
</#if>
jw_folder=${folder}
jw_folder=$${directory}/$jw_folder
jw_identify
jw_index=${index}
jw_begin ${file} ${nearLimit}
<#list conditions as condition>
${condition.check} ${condition.outcome} ${condition.name}<#list condition.records?chunk(4) as line><#if !line?is_first> \
 </#if><#list line as word> ${word}</#list></#list>
</#list>
jw_run ${shebang} ${comments}<#list interpreter as word> ${word}</#list>
exit # The end of the recorder.
