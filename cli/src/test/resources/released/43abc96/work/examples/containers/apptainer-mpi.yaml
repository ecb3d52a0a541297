# One Apptainer container for each of four ranks.
resources: {nodes: 2, tasksPerNode: 2}
command: ./solver
mpi: openmpi
container: ${HOME}/images/solver.sif
