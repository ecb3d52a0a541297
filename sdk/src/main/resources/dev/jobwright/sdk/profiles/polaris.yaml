# Polaris at the Argonne Leadership Computing Facility. Login host: polaris.alcf.anl.gov
# Source: github.com/argonne-lcf/user-guides at 7d04a3f91d5e, docs/polaris and docs/running-jobs.
kind: site
notice: ALCF's Polaris is described from its manual of 2026-08-19, and was not tried there. A container needs "module use /soft/modulefiles" and the modules spack-pe-base and apptainer in setup
scheduler: pbs
partial: true
# ALCF's default queue, prod, takes no job below 10 nodes.
required: [queue, account, time]
defaults:
  pbs:
    # Every job must name the file systems that it uses. These are all that there are.
    resources: {filesystems: "home:eagle", place: scatter}
    chunkResources: {system: polaris}
scratch: /local/scratch
nodes:
  - {name: compute, count: 560, cpus: 64, memory: 512G, gpus: {model: a100, count: 4, memory: 40G, capability: 8.0}}
queues:
  - {name: prod, nodes: compute, minNodes: 10, maxNodes: 496, maxTime: 24h}
  - {name: debug, nodes: compute, maxNodes: 2, maxTime: 1h}
  - {name: debug-scaling, nodes: compute, maxNodes: 10, maxTime: 1h}
  - {name: capacity, nodes: compute, maxNodes: 4, maxTime: 168h}
  - {name: preemptable, nodes: compute, maxNodes: 10, maxTime: 72h, onlyByName: true}
  - {name: demand, nodes: compute, maxNodes: 56, maxTime: 1h, onlyByName: true}
rules:
  - {minTime: 5m}
  # prod routes a job by its size.
  - {when: {queue: prod, nodes: 10-24}, maxTime: 3h}
  - {when: {queue: prod, nodes: 25-99}, maxTime: 6h}
  - {when: {queue: debug-scaling}, maxQueuedJobs: 1}
  - {when: {queue: capacity}, maxQueuedJobs: 2}
  - {when: {queue: preemptable}, maxQueuedJobs: 20}
  - {when: {queue: demand}, maxQueuedJobs: 100}
pbs:
  wholeNodes: true
mpi:
  installations:
    - {implementation: craympich}
containers:
  engine: apptainer
