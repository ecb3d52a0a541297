resources: {nodes: 2, tasksPerNode: 1, time: 10m}
command: ./hello-pmi2
mpi: {implementation: openmpi, version: 3.1.0, builtFor: pmi2}
