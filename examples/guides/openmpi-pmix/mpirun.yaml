resources: {nodes: 2, tasksPerNode: 1, time: 10m}
command: ./hello
mpi: openmpi
launcher: mpirun
