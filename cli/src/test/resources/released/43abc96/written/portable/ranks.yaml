name: ranks
resources:
  nodes: 1
  tasks: 2
  memory: 256M
  time: 5m
stdout: ranks.out
command: [echo, one rank]
mpi: openmpi
