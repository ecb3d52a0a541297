# shellcheck shell=bash
# podman-hpc's part of guard_container.sh. With PMI_FD it gives any command an option of "run".

container_engine=(env -u PMI_FD "${container_engine[@]}")
