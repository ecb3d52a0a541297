# jobwright render examples/interactive-mpi.yaml --to srun
name: mpi
resources: {tasks: 4, time: 2h}
