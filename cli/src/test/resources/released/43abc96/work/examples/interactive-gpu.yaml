# jobwright render examples/interactive-gpu.yaml --to srun
name: gpu
queue: gpu
gpus: 1
resources: {time: 2h}
