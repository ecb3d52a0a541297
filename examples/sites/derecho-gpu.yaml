# A rank for each GPU of two nodes. NCAR's set_gpu_rank gives each rank its own.
name: gpu_job
account: UABC0001
resources: {nodes: 2, tasksPerNode: 4, cpusPerTask: 16, time: 1h}
gpus: 4
setup:
  - modulePurge: true
  - module: [ncarenv/23.09, nvhpc/24.1, cuda/12.2.1, cray-mpich/8.1.27]
command: [./solver]
mpi: craympich
threads: 1
wrap: [set_gpu_rank]
