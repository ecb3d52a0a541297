# 64 ranks of 4 threads on two nodes.
name: hybrid_job
account: UABC0001
resources: {nodes: 2, tasksPerNode: 32, cpusPerTask: 4, time: 1h}
setup:
  - modulePurge: true
  - module: [ncarenv/23.09, intel-oneapi/2023.2.1, craype/2.7.23, cray-mpich/8.1.27]
command: [./solver]
mpi: craympich
threads: auto
bind: {cpu: threads}
