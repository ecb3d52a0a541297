# Derecho at NCAR. Login host: derecho.hpc.ucar.edu
# Source: github.com/NCAR/HPC-Docs at b4f71ff435a9, docs/pbs and docs/compute-systems/derecho.
kind: site
notice: NCAR's Derecho is described from its manual of 2026-05-19, and was not tried there. A container needs the module apptainer in setup
scheduler: pbs
partial: true
defaults: {queue: main}
nodes:
  - {name: cpu, count: 2488, cpus: 128, memory: 235G}
  - {name: gpu, count: 82, cpus: 64, memory: 487G, gpus: {model: a100, count: 4, memory: 40G, capability: 8.0}}
queues:
  - {name: main, nodes: [cpu, gpu], maxTime: 12h}
  - {name: develop, nodes: [cpu, gpu], maxTime: 6h}
  - {name: preempt, nodes: [cpu, gpu], maxTime: 100h, onlyByName: true}
rules:
  # Each queue routes a job without GPUs to the CPU nodes.
  - {when: {gpus: 0}, maxNodes: 2488, maxMemoryPerNode: 235G}
  - {when: {queue: develop, gpus: 0}, maxCpus: 256}
  - {when: {queue: develop}, maxGpus: 8}
pbs:
  qosResource: job_priority
mpi:
  installations:
    - {implementation: craympich}
containers:
  engine: apptainer
