# Render it for srun, with --site forge-site.yaml.
resources: {time: 2h, tasks: 4}
command: ./a.out
mpi: openmpi
debugger: ddt
