# Render it for srun, with --site swan.yaml.
resources: {time: 2h, tasks: 4}
command: ./a.out
mpi: openmpi
debugger: ddt
