resources: {nodes: 2, tasksPerNode: 1, time: 10m}
command: ./hello-pmix
mpi: {implementation: openmpi, version: 5.0.7, pmixVersion: 5.0.7}
