<#-- Each command runs in a different directory, so the script runs only the one that is named. -->
#!/bin/sh
case $1 in
  slurm-rpm) ${slurmRpmbuild} ;;
  openmpi-rpm) ${openMpiRpmbuild} ;;
  openmpi-configure) ${openMpiConfigure} ;;
  *) echo "usage: $0 slurm-rpm | openmpi-rpm | openmpi-configure" >&2; exit 2 ;;
esac
