# AMD Accelerator Cloud: Slurm, with Podman on the nodes. It has further partitions.
kind: site
name: aac
partial: true
nodes:
  - {name: mi325x, gpus: {model: mi325x, count: 8}}
queues:
  - {name: 256C8G1H_MI325X_Ubuntu22, nodes: mi325x}
containers:
  engine: podman
