name: apptainer-mpi
resources:
  nodes: 2
  tasksPerNode: 2
container: ${HOME}/images/solver.sif
command: [./solver]
mpi: openmpi
