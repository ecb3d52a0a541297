<#-- Shows a task its place in the array as it was written. start_task.sh needs Grid Engine's own number. -->
<#if renumbered>
export JOBWRIGHT_TASK_NUMBER=$JOB_ID.$SGE_TASK_ID
</#if>
<#if shown>
export SGE_TASK_ID=$JOBWRIGHT_INDEX SGE_TASK_FIRST=${first} SGE_TASK_LAST=${last} SGE_TASK_STEPSIZE=${step}
</#if>
