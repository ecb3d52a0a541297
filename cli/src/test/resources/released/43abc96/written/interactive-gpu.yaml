name: gpu
resources:
  time: 2h
gpus: 1
queue: gpu
