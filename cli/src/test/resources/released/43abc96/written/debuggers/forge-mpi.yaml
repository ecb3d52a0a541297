name: forge-mpi
resources:
  tasks: 4
  time: 2h
command: [./a.out]
mpi: openmpi
debugger: ddt
