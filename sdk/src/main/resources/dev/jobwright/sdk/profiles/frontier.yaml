# Frontier at the Oak Ridge Leadership Computing Facility. Login host: frontier.olcf.ornl.gov
# Source: github.com/olcf/olcf-user-docs at 274590317797, systems/frontier_user_guide.rst and
# software/containers_on_frontier.rst.
kind: site
notice: OLCF's Frontier is described from its manual of 2026-07-22, and was not tried there
scheduler: slurm
partial: true
defaults: {queue: batch}
maxQueuedJobs: 100
nodes:
  # Slurm counts each half of an MI250X as a GPU.
  - {name: compute, count: 9856, cpus: 128, memory: 512G, gpus: {model: mi250x, count: 8, memory: 64G}}
queues:
  - {name: batch, default: true, nodes: compute}
  - {name: extended, nodes: compute, maxNodes: 64, maxTime: 24h}
rules:
  # The other CPUs take --core-spec or --threads-per-core.
  - {maxCpusPerNode: 56}
  - {when: {queue: batch}, maxNodes: 9472, maxTime: 12h}
  - {when: {queue: batch, nodes: 1-91}, maxTime: 2h}
  - {when: {queue: batch, nodes: 92-183}, maxTime: 6h}
  - {when: {qos: debug}, maxTime: 2h, maxQueuedJobs: 1}
slurm:
  # The manual names no GRES type.
  untypedGpus: true
mpi:
  installations:
    - {implementation: craympich}
containers:
  engine: apptainer
