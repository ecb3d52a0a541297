# A rank for each GPU. The site adds the constraint "gpu".
account: m9999
qos: regular
resources: {nodes: 1, tasksPerNode: 4, cpusPerTask: 32, time: 1h}
gpus: {count: 1, per: task}
command: [./gpus_for_tasks]
mpi: craympich
bind: {cpu: cores}
