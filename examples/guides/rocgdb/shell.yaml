resources: {nodes: 1, exclusive: true, memory: all}
gpus: {count: 8, vendor: amd}
account: myteam
container:
  image: docker.io/rocm/pytorch-training:v25.5
  privileged: true # Gives the rights that a debugger needs.
  network: host
  ipc: host
  mounts: ["${HOME}:/workdir", /shared/data, /shared/apps]
  workdir: /workdir
