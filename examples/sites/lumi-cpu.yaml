# 32 ranks of 8 threads on two nodes without GPUs.
name: examplejob
account: project_465000000
queue: standard
stdout: examplejob.o${job.id}
stderr: examplejob.e${job.id}
resources: {nodes: 2, tasksPerNode: 16, cpusPerTask: 8, time: 36h}
command: [./solver]
mpi: craympich
threads: auto
