kind: mpi-stack
openMpiVersion: 3.1.0
prefix: /opt/openmpi-3.1.0
pmi2: /usr
