# Swan at HCC: Slurm, with Forge for debugging. It has further partitions and QOS.
# Source: HCC's page "Using Allinea Forge via Reverse Connect". Login host: swan.unl.edu
kind: site
name: Swan
notice: HCC's Swan is described from its page on Forge (undated, read in January 2027), and was not tried there
scheduler: slurm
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
