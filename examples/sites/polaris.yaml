# A rank for each GPU of two nodes. The site adds the file systems and the placement.
account: Catalyst
queue: debug
resources: {nodes: 2, tasksPerNode: 4, cpusPerTask: 8, time: 30m}
gpus: 4
env: {MPICH_GPU_SUPPORT_ENABLED: 1, OMP_PLACES: threads}
command: [./hello_affinity]
mpi: craympich
threads: 1
bind: {cpu: threads}
