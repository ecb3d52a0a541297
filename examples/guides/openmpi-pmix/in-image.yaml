resources: {nodes: 2, tasksPerNode: 1, time: 10m}
command: hello
mpi: {implementation: openmpi, version: 5.0.7, pmixVersion: 5.0.7}
container: localhost/hello-pmix
