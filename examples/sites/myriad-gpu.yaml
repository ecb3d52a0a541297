# One core, and two A100s.
name: GPUJob
workdir: /home/uccaxxx/Scratch/output
resources: {memoryPerCpu: 1G, disk: 15G, time: 10m}
gpus: {count: 2, model: A100}
command: [./mygpucode]
