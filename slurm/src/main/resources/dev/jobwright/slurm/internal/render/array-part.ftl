<#--
  Gives a task of one part of an array the variables that it would have in the whole. Slurm's own
  name for the task is kept for scontrol, and not exported, since other jobs would inherit it.
-->
# One part of an array that Slurm would not take whole.
# shellcheck disable=SC2034
<#noparse>JOBWRIGHT_SLURM_TASK=${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}</#noparse>
<#if offset != 0>
export SLURM_ARRAY_TASK_ID=$((SLURM_ARRAY_TASK_ID + ${offset}))
</#if>
<#if !isFirst>
export SLURM_ARRAY_JOB_ID="<#noparse>${</#noparse>${firstId}:?must be the id of the first part}"
</#if>
export SLURM_ARRAY_TASK_COUNT=${tasks} SLURM_ARRAY_TASK_STEP=${step}
export SLURM_ARRAY_TASK_MIN=${first} SLURM_ARRAY_TASK_MAX=${last}
