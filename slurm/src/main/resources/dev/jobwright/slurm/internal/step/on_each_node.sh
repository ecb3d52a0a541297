# shellcheck shell=bash
# It runs in a subshell. The job's variables would ask srun for the job's tasks, CPUs and GPUs again.

# Runs a command once on each node, beside the job's steps and with none of their resources.
# shellcheck disable=SC2317,SC2329
on_each_node() { # NODES [OPTION] COMMAND...
  local name
  for name in "${!SLURM_@}" "${!SRUN_@}"; do
    [[ $name =~ ^SLURM_(JOB_?ID|CONF.*|CLUSTER_NAME|JWT|HET_SIZE)$ ]] || unset "$name"
  done
  exec srun --job-name=scratch --quiet --nodes="$1" --ntasks="$1" --ntasks-per-node=1 --overlap --mem=0 --gres=none \
    --mpi=none --cpu-bind=none --export=ALL --kill-on-bad-exit=1 --wait=0 "${@:2}"
}

# Before 22.05, a step waits for the CPUs of one that overlaps, unless it overlaps too.
allow_overlap() {
  [[ ! $(srun --version) =~ \ 2[01]\. ]] || export SLURM_OVERLAP=1
}
