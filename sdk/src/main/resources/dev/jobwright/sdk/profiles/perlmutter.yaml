# Perlmutter at NERSC.
# Source: docs.nersc.gov, the pages systems/perlmutter/running-jobs, systems/perlmutter/architecture, jobs/policy and
# development/containers, in a third party's copy whose latest entry is of 2026-03-04. That copy has lost its tables,
# so each QOS's longest time, most nodes and most jobs are missing here.
kind: site
notice: NERSC's Perlmutter is described from a copy of its manual of March 2026 that lacks most QOS limits, and was not tried there
scheduler: slurm
partial: true
nodes:
  - {name: cpu, count: 3072, cpus: 256, memory: 512G, features: [cpu]}
  - {name: gpu, count: 1792, cpus: 128, memory: 256G, features: [gpu], gpus: {model: a100, count: 4}}
rules:
  - {when: {gpus: 0}, maxNodes: 3072, defaults: {slurm: {constraint: cpu}}}
  - {when: {gpus: 1+}, defaults: {slurm: {constraint: gpu}}}
  - {when: {qos: shared}, maxGpus: 2}
  - {when: {qos: preempt}, minTime: 2h}
slurm:
  # The manual names no GRES type.
  untypedGpus: true
  defaultQos: debug
mpi:
  installations:
    - {implementation: craympich}
containers:
  engine: podman-hpc
