<#--
  The top of a script. PBS's ids, such as 12.server and 12[3].server, do not suit names of files and
  containers. The login shell that starts the script has reset PATH.
-->
<#if index??>
<#noparse>export JOBWRIGHT_ARRAY_ID=${JOBWRIGHT_ARRAY_ID:-${PBS_JOBID%%[!0-9]*}}</#noparse>
${index}
<#noparse>export JOBWRIGHT_JOB_ID=$JOBWRIGHT_ARRAY_ID.$JOBWRIGHT_INDEX</#noparse>
<#else>
<#noparse>export JOBWRIGHT_JOB_ID=${PBS_JOBID%%[!0-9]*}</#noparse>
</#if>
<#if readsVariables>
<#noparse>eval "$(base64 -d <<<"${JOBWRIGHT_PASSED-}")" # The submitter's variables that the job reads.</#noparse>
  <#-- By hand, a directive cannot pass a variable that may be unset. -->
  <#list expected as name>
[[ <#noparse>${JOBWRIGHT_PASSED+1}${</#noparse>${name}+1} ]] ||
  echo 'If the job needs your ${name}, queue it with qsub -v ${name}.' >&2
  </#list>
unset JOBWRIGHT_PASSED
</#if>
<#if inheritsEnv>
<#noparse>export PATH=${PBS_O_PATH:+$PBS_O_PATH:}$PATH</#noparse>
</#if>
<#if counting??>
${counting}
</#if>
