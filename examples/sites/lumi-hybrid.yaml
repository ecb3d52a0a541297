# A rank with six threads for each GPU, on the cores beside that GPU.
name: examplejob
account: project_465000000
queue: standard-g
stdout: examplejob.o${job.id}
stderr: examplejob.e${job.id}
resources: {nodes: 2, tasksPerNode: 8, cpusPerTask: 6, time: 36h}
gpus: 8
env: {MPICH_GPU_SUPPORT_ENABLED: 1}
steps:
  - command: [./solver]
    mpi: craympich
    threads: auto
    bind: {cpu: cores}
    env: {ROCR_VISIBLE_DEVICES: "${task.localRank}"}
