# shellcheck shell=bash
# Enroot has no hook for AMD, and a site may have it leave out all but a few devices.

# Mounts the devices of AMD's GPUs. Slurm's variables and cgroups keep a task to its own.
mount_amd_gpus() {
  bind_path /dev/kfd /dev/kfd
  bind_path /dev/dri /dev/dri
}
