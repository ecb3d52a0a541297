# A rank for each GPU.
name: gh200-single-rank-per-gpu
resources: {nodes: 2, tasksPerNode: 4}
gpus: {count: 1, per: task}
command: [./solver]
mpi: craympich
