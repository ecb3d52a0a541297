# shellcheck shell=bash
# Altair's Grid Engine and Gridware name the members of a resource map that the job has on a host: "0 1" or "gpu0 gpu1".

for granted in "${!SGE_HGR_@}"; do
  [[ ${granted,,} == *gpu* && $granted != SGE_HGR_TASK_* && ${!granted} =~ ^([A-Za-z_]*[0-9]+\ ?)+$ ]] || continue
  [[ ${CUDA_VISIBLE_DEVICES+set} ]] || CUDA_VISIBLE_DEVICES=$(grep -oE '[0-9]+' <<<"${!granted}" | paste -sd,)
  export CUDA_VISIBLE_DEVICES
done
