# shellcheck shell=bash
# Podman's part of add_amd_gpus.sh.
# A user may need a supplementary group to open the devices, and only crun can keep those groups.

container_options+=(--group-add=keep-groups)
if [[ $(stat -c %A /dev/kfd) != *rw- ]] && command -v crun >/dev/null; then
  container_options+=(--runtime=crun)
fi
