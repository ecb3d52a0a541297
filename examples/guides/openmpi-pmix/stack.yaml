kind: mpi-stack
openMpiVersion: 5.0.7
prefix: /opt/openmpi-5.0.7
pmix: {prefix: "${params.pmix:-/opt/pmix-5.0.7}", version: 5.0.7}
hwloc: /usr
libevent: /usr
slurmVersion: 24.11
