# PyTorch on two nodes, for as many time limits as it takes. From this folder:
#   conda create -p ./env -c conda-forge pytorch-cpu numpy
#   jobwright run job.yaml --on slurm
name: train
resources: {nodes: 2, cpusPerTask: 2, memory: 4G, time: 10m}
setup:
  - conda: ./env
checkpoint: {signal: USR2, before: 2m, continueOn: 85, maxRestarts: 5}
command: [train.py, --steps, "3000"]
torchrun: {workersPerNode: 2}   # with "gpus: 4" instead, each GPU gets a worker
stdout: train.log
