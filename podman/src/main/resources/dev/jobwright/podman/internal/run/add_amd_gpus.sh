# shellcheck shell=bash
# ROCm numbers the GPUs that it can open, in the order of the driver's topology. The numbers of
# their render nodes have gaps, which may belong to unused partitions or to other vendors' GPUs.
# Inside a job, a task that is assigned no GPU gets none. HTCondor calls the first GPU OCL0.

# Adds this task's AMD GPUs, counted as ROCm does: among the devices that can be opened.
add_amd_gpus() {
  local topology=/sys/class/kfd/kfd/topology/nodes node device devices=() usable=() id ids
  local -A by_id=()
  [[ -d $topology ]] || devices=(/dev/dri/renderD*)
  for ((node = 0; ; node++)); do
    [[ -d $topology/$node ]] || break
    id=$(sed -n 's/^drm_render_minor //p' "$topology/$node/properties" 2>/dev/null) || continue
    device=/dev/dri/renderD$id
    id=$(sed -n 's/^unique_id //p' "$topology/$node/properties")
    devices+=("$device") by_id[$(printf GPU-%016x "${id:-0}")]=$device
  done
  for device in "${devices[@]}"; do
    if true 2>/dev/null <"$device"; then by_id[${#usable[@]}]=$device usable+=("${#usable[@]}"); fi
  done
  [[ -z ${SCHEDULER_JOB_ID-} ]] || usable=()
  IFS=', ' read -ra ids <<<"${ROCR_VISIBLE_DEVICES-${CUDA_VISIBLE_DEVICES-${usable[*]}}}"
  container_options+=(--device=/dev/kfd)
  for id in "${ids[@]}"; do
    device=${by_id[${id#OCL}]:?AMD GPU $id is not among the devices that this user can open}
    container_options+=("--device=$device")
  done
  PODMAN_ONLY
}
