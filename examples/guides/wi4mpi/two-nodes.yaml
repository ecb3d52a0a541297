# A program built with MPICH runs on the host's Open MPI, in one container for each rank.
# Submit it with WI4MPI_ROOT and OPENMPI_ROOT set, or with a site that names both.
name: translated
resources: {nodes: 2, tasksPerNode: 1, time: 10m}
command: [./hello]
translate: {from: mpich, to: openmpi}
container: localhost/mpich-runtime
