name: forge-cuda
resources:
  time: 2h
gpus: 1
queue: gpu
command: [./a.out]
debugger: ddt
