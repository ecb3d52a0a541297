# Render it for srun, with --site swan.yaml.
resources: {time: 2h}
command: ./a.out
debugger: ddt
