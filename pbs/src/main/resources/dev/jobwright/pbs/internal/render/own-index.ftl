<#-- Where PBS's number for a task is not its index. PBS itself goes by the job's id, and sets neither variable on other nodes. -->
export PBS_ARRAY_INDEX=$JOBWRIGHT_INDEX<#if single> PBS_ARRAY_ID=$PBS_JOBID</#if>
