kind: mpi-stack
openMpiVersion: 5.0.7
prefix: /opt/openmpi-5.0.7
pmix: {prefix: /opt/pmix-4.2.9, version: 4.2.9}
hwloc: /usr
libevent: /usr
slurmVersion: 24.11
