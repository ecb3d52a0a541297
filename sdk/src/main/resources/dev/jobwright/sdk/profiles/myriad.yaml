# Myriad at University College London. Login host: myriad.rc.ucl.ac.uk
# Source: github.com/UCL-RITS/mkdocs-rc-docs at 4674bf2d3599, in mkdocs-project-dir/docs: Clusters/Myriad.md,
# Example_Jobscripts.md, Experienced_Users.md and Software_Guides.
kind: site
notice: submit from a folder under Scratch, since the nodes cannot write to your home. UCL's Myriad is described from its manual of 2025-02-17, and was not tried there
scheduler: gridengine
nodes:
  - {name: standard, count: 342, cpus: 36, memory: 192G, disk: 1500G}
  - {name: high-memory, count: 17, cpus: 36, memory: 1536G, disk: 1500G}
  - {name: J, count: 2, cpus: 36, memory: 192G, disk: 1500G, gpus: {model: p100, count: 2, capability: 6.0}}
  - {name: EF, count: 19, cpus: 36, memory: 192G, disk: 1500G, gpus: {model: v100, count: 2, capability: 7.0}}
  - {name: L, count: 6, cpus: 36, memory: 192G, disk: 1500G, gpus: {model: a100, count: 4, memory: 40G, capability: 8.0}}
rules:
  - {maxNodes: 1, maxCpus: 36, maxTime: 72h}
  - {when: {cpus: 2-36}, maxTime: 48h}
gridengine:
  parallelEnvironments:
    - {name: smp, allocationRule: pe_slots}
    - {name: mpi, allocationRule: fill_up}
  memory: {name: mem, per: slot}
  gpus: {name: gpu, per: node}
  disk: {name: tmpfs, per: node}
  gpuModels: {p100: -ac allow=J, v100: -ac allow=EF, a100: -ac allow=L}
  accountIsProject: true
mpi:
  installations:
    - {implementation: intelmpi}
containers:
  engine: apptainer
