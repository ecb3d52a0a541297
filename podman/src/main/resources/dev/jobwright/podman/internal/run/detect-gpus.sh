# shellcheck shell=bash
# For a job that names no GPU vendor: each node detects its own.

if HAS_AMD_GPUS; then ADD_AMD_GPUS; else ADD_NVIDIA_GPUS; fi
