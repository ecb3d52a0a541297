# 16 threads on one node.
name: Multi-threaded_Job
workdir: /home/uccaxxx/Scratch/output
resources: {cpusPerTask: 16, memoryPerCpu: 1G, disk: 15G, time: 10m}
command: [./example]
