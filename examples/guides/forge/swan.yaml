# Swan at HCC: Slurm, with Forge for debugging. It has further partitions and QOS.
kind: site
name: Swan
partial: true
nodes:
  - {name: cuda, gpus: {vendor: nvidia}}
queues:
  - {name: gpu, nodes: cuda}
slurm:
  qos: short
forge:
  module: allinea
  directory: /util/opt/allinea/22.0
  host: swan.unl.edu
