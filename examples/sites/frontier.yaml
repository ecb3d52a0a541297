# A rank for each GPU of a node, with seven cores each.
name: RunSim123
account: ABC123
queue: batch
stdout: ${job.name}-${job.id}.out
resources: {nodes: 1, tasks: 8, cpusPerTask: 7, time: 1h}
gpus: {count: 1, per: task}
command: [./hello_jobstep]
mpi: craympich
threads: auto
bind: {gpu: closest}
