# Daint, a cluster of Alps at CSCS. Login host: daint.alps.cscs.ch, through the jump host ela.
# Source: github.com/eth-cscs/cscs-docs at 80abed138e7c, docs/clusters/daint.md and docs/running/slurm.md.
kind: site
notice: Daint on Alps is described from CSCS's manual of 2026-08-20, and was not tried there
scheduler: slurm
partial: true
defaults: {queue: normal}
nodes:
  # Their number varies.
  - {name: gh200, cpus: 288, gpus: {model: gh200, count: 4}}
queues:
  - {name: normal, default: true, nodes: gh200, maxTime: 24h}
  - {name: debug, nodes: gh200, maxNodes: 2, maxTime: 30m, onlyByName: true}
  - {name: low, nodes: gh200, maxTime: 24h, onlyByName: true}
  - {name: xfer, maxNodes: 1, maxTime: 24h, onlyByName: true}
slurm:
  # The manual names no GRES type.
  untypedGpus: true
mpi:
  installations:
    - {implementation: craympich}
containers:
  # CSCS's Container Engine is built on Pyxis and Enroot.
  engine: pyxis
  warning: CSCS's manual starts containers only with "srun --environment=FILE", which goes in launcherOptions in place of the container. Its Pyxis may not take the options written here
