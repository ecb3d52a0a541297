# shellcheck shell=bash
# For a job that names no GPU vendor: each node detects its own.

if has_amd_gpus; then ADD_AMD_GPUS; else ADD_NVIDIA_GPUS; fi
