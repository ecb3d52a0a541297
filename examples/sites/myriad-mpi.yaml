# 16 ranks of Intel MPI.
name: MadScience_1_16
workdir: /home/uccaxxx/Scratch/output
resources: {tasks: 16, memoryPerCpu: 1G, disk: 15G, time: 10m}
command: [./simulate]
mpi: intelmpi
