# shellcheck shell=bash
# Slurm 22.05 and Podman 4.3.
packages+=(slurm-wlm-mysql-plugin podman runc uidmap fuse-overlayfs slirp4netns)
