# A rank for each GPU. Binding to cores puts each rank beside the GPU of its number.
name: examplejob
account: project_465000000
queue: standard-g
stdout: examplejob.o${job.id}
stderr: examplejob.e${job.id}
resources: {nodes: 2, tasksPerNode: 8, time: 36h}
gpus: 8
env: {MPICH_GPU_SUPPORT_ENABLED: 1}
steps:
  - command: [./solver]
    mpi: craympich
    bind: {cpu: cores}
    env: {ROCR_VISIBLE_DEVICES: "${task.localRank}"}
