<#-- A program may find its share of the work from these, so they stay as they were in the first run. -->
# Some tasks of an array run again.
export SLURM_ARRAY_TASK_COUNT=${tasks} SLURM_ARRAY_TASK_STEP=${step}
export SLURM_ARRAY_TASK_MIN=${first} SLURM_ARRAY_TASK_MAX=${last}
