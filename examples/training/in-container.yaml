# The same job with a container on each node. From this folder:
#   jobwright build image.yaml --engine apptainer
#   jobwright run in-container.yaml --on slurm
name: train
resources: {nodes: 2, cpusPerTask: 2, memory: 4G, time: 10m}
container: pytorch.sif
checkpoint: {signal: USR2, before: 2m, continueOn: 85, maxRestarts: 5}
command: [train.py, --steps, "3000"]
torchrun: {workersPerNode: 2}
stdout: train.log
