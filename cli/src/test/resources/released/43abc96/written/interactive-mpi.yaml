name: mpi
resources:
  tasks: 4
  time: 2h
