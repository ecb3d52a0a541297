# Render it for srun, with --site swan.yaml.
resources: {time: 2h}
partition: gpu
gpus: 1
command: ./a.out
debugger: ddt
