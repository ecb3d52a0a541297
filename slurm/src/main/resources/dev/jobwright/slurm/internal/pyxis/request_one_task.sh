# shellcheck shell=bash
# srun would read the job's variables as a request for the job's tasks, CPUs and GPUs. So it does
# not get them, and the container's sh sets them again. A step that names no GPUs inherits the
# job's count, which may be that of one task or of all nodes.
# shellcheck disable=SC2154 # pack_variables sets it.

# Prepares a step with all that the job has on this node, whose task sees the script's variables.
request_one_task() {
  case $- in *x*) set +x; request_one_task; set -x; return ;; esac
  local _name _gpus
  without_request=()
  for _name in "${!SLURM_@}" "${!SRUN_@}"; do
    [[ ! $_name =~ ^SLURM_(JOB_?ID|CONF.*|CLUSTER_NAME|JWT|HET_SIZE)$ ]] || continue
    without_request+=(-u "$_name")
    [[ $_name == SLURM_TASK_PID ]] || pack_variables "$_name"
  done
  export JOBWRIGHT_VARIABLES=" ${packed_variables-}"
  IFS=, read -ra _gpus <<<"${SLURM_JOB_GPUS:-${SLURM_STEP_GPUS-}}"
  ((${#_gpus[@]} == 0)) || container_options+=("--gpus=${#_gpus[@]}")
}
