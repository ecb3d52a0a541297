# shellcheck shell=bash
# Slurm 26.05, HTCondor 25, and Docker with BuildKit and a registry.
packages+=(slurm-wlm-mysql-plugin minicondor docker.io docker-cli docker-buildx docker-registry)
# For "script", which older suites always have.
packages+=(bsdutils)

finish_root() { chroot "$1" usermod --append --groups docker tester; }
