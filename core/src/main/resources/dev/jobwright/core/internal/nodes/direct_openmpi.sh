# shellcheck shell=bash disable=SC2154
# Open MPI 4 reads the OMPI_ names, and 5 the PRTE_ names. A daemon that detached itself would end its task.
# The daemons of 4 crash unless the first word of the agent is on their node too.

# Hands Open MPI its hosts and its remote shell.
direct_openmpi() {
  echo "${node_tasks// / slots=}" >"$node_files/slots"
  export {OMPI_MCA_orte,PRTE_MCA_prte}_default_hostfile="$node_files/slots"
  export {OMPI,PRTE}_MCA_ras=^gridengine,tm,pbs,slurm
  export OMPI_MCA_plm=rsh PRTE_MCA_plm=ssh {OMPI_MCA_plm_rsh,PRTE_MCA_plm_ssh}_agent="$BASH $node_files/remote-shell"
  export {OMPI_MCA_plm_rsh,PRTE_MCA_plm_ssh}_{disable_qrsh,no_tree_spawn}=1
  export {OMPI_MCA_plm_rsh,PRTE_MCA_plm_ssh}_num_concurrent=100000
  export {OMPI_MCA_orte,PRTE_MCA_prte}_leave_session_attached=1
}
