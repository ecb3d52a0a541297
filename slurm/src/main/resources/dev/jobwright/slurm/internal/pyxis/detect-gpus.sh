# shellcheck shell=bash
# For a job that names no GPU vendor: the script's node decides for all.

if has_amd_gpus; then mount_amd_gpus; else enable_nvidia_hook; fi
