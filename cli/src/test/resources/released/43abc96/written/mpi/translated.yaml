name: translated
resources:
  nodes: 2
  tasksPerNode: 1
  time: 10m
container: localhost/mpich-runtime
command: [./hello]
translate:
  from: mpich
  to: openmpi
