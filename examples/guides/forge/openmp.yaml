# Render it for srun, with --site swan.yaml.
resources: {time: 2h, nodes: 1, cpusPerTask: 4}
env: {OMP_NUM_THREADS: 4}
command: ./a.out
debugger: ddt
