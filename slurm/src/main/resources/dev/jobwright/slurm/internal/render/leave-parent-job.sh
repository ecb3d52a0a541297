# shellcheck shell=bash
# Runs before sbatch, so that a job that is submitted from another job is independent of it.

# Within a job, that job's variables would pass into these.
if [[ -n ${SLURM_JOB_ID-} ]]; then
  for variable in "${!SLURM_@}" "${!SLURMD_@}" "${!SRUN_@}" "${!PMI_@}" "${!PMIX_@}"; do
    case $variable in
      SLURM_CONF | SLURM_CONF_SERVER | SLURM_CLUSTERS | SLURM_JWT) ;;
      *) unset "$variable" ;;
    esac
  done
  unset CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK
fi
unset SBATCH_ARRAY_INX SBATCH_WAIT
