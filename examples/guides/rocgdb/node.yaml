resources: {nodes: 1, exclusive: true, memory: all}
gpus: {count: 8, vendor: amd}
account: myteam
steps:
  - command: podman pull docker.io/rocm/pytorch-training:v25.5
  - command: podman images
