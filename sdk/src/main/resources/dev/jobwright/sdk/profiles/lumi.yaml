# LUMI, the EuroHPC machine at CSC. Login host: lumi.csc.fi
# Source: github.com/Lumi-supercomputer/lumi-userguide at 6c3a26c0fc8f, docs/hardware and
# docs/runjobs/scheduled-jobs.
kind: site
notice: LUMI is described from its manual of 2024-10-15, and was not tried there
scheduler: slurm
partial: true
# The manual tells of no default partition.
required: [queue, account]
nodes:
  # Slurm counts each half of an MI250X as a GPU.
  - {name: lumi-g, count: 2978, cpus: 112, memory: 512G, gpus: {model: mi250x, count: 8, memory: 64G}}
  - {name: lumi-c, count: 1888, cpus: 256, memory: 224G}
  - {name: lumi-c-512, count: 128, cpus: 256, memory: 512G}
  - {name: lumi-c-1024, count: 32, cpus: 256, memory: 1T}
  - {name: lumi-d, count: 8, cpus: 256, memory: 4T}
  - {name: lumi-d-gpu, count: 8, cpus: 256, memory: 2T, gpus: {model: a40, count: 8, memory: 48G}}
queues:
  # small-g is tried before standard-g, which charges for whole nodes.
  - {name: small-g, nodes: lumi-g, maxNodes: 4, maxTime: 3d}
  - {name: standard-g, nodes: lumi-g, maxNodes: 1024, maxTime: 2d}
  - {name: small, nodes: [lumi-c, lumi-c-512, lumi-c-1024], maxNodes: 4, maxTime: 3d}
  - {name: standard, nodes: lumi-c, maxNodes: 512, maxTime: 2d}
  - {name: largemem, nodes: lumi-d, maxNodes: 1, maxTime: 1d}
  - {name: dev-g, nodes: lumi-g, maxNodes: 32, maxTime: 3h, onlyByName: true}
  - {name: debug, nodes: [lumi-c, lumi-c-512, lumi-c-1024], maxNodes: 4, maxTime: 30m, onlyByName: true}
  - {name: lumid, nodes: lumi-d-gpu, maxTime: 4h, onlyByName: true}
  - {name: bench, nodes: [lumi-g, lumi-c, lumi-c-512, lumi-c-1024], maxTime: 6h, onlyByName: true}
rules:
  - {when: {queue: [small-g, standard-g, dev-g]}, maxCpusPerNode: 56}
  # The cores beside GPU 0, 1 and so on. They hold only where a job has whole nodes.
  - when: {queue: standard-g}
    taskCpus: [49-55, 57-63, 17-23, 25-31, 1-7, 9-15, 33-39, 41-47]
  - {when: {queue: standard-g}, maxQueuedJobs: 210}
  - {when: {queue: small-g}, maxQueuedJobs: 210}
  - {when: {queue: standard}, maxQueuedJobs: 120}
  - {when: {queue: small}, maxQueuedJobs: 220}
  - {when: {queue: largemem}, maxQueuedJobs: 30}
  - {when: {queue: dev-g}, maxQueuedJobs: 2}
  - {when: {queue: debug}, maxQueuedJobs: 2}
  - {when: {queue: lumid}, maxQueuedJobs: 1, maxGpus: 1}
slurm:
  # The manual names no GRES type.
  untypedGpus: true
mpi:
  installations:
    - {implementation: craympich}
containers:
  engine: singularity
