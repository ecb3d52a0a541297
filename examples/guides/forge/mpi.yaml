resources: {time: 2h, tasks: 4}
command: ./ranks
mpi: openmpi
debugger: ddt
