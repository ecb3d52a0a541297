# AMD Accelerator Cloud: Slurm, with Podman on the nodes. It has further partitions.
# Source: AMD's guide "How to Use Podman on AMD Accelerator Cloud (AAC) to Use rocgdb to Debug Application".
kind: site
notice: AMD Accelerator Cloud is described from AMD's rocgdb guide (undated, read in January 2027), and was not tried there
scheduler: slurm
partial: true
nodes:
  - {name: mi325x, gpus: {model: mi325x, count: 8}}
queues:
  - {name: 256C8G1H_MI325X_Ubuntu22, nodes: mi325x}
containers:
  engine: podman
