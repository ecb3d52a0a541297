# shellcheck shell=bash disable=SC2154
# The remote shell brings the variables. Hydra would replace each node's own, such as its GPUs, with this one's.

# Hands the mpirun of MPICH or Intel MPI its hosts and its remote shell.
direct_hydra() {
  tr ' ' : <<<"$node_tasks" >"$node_files/hosts"
  export {,I_MPI_}HYDRA_HOST_FILE="$node_files/hosts" HYDRA_RMK=user HYDRA_ENV=none
  export {HYDRA_LAUNCHER,I_MPI_HYDRA_BOOTSTRAP}=rsh
  export {HYDRA_LAUNCHER,I_MPI_HYDRA_BOOTSTRAP}_EXEC="$node_files/remote-shell"
  export I_MPI_HYDRA_BRANCH_COUNT=100000 I_MPI_JOB_RESPECT_PROCESS_PLACEMENT=0
  unset HYDRA_BOOTSTRAP{,_EXEC} HYDRA_LAUNCHER_EXTRA_ARGS I_MPI_HYDRA_{RMK,BOOTSTRAP_EXEC_EXTRA_ARGS} I_MPI_PERHOST
}
