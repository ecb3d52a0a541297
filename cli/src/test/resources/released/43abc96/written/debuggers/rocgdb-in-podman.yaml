name: rocgdb-in-podman
resources:
  nodes: 1
  memory: all
  exclusive: true
gpus:
  count: 8
  vendor: amd
queue: 256C8G1H_MI325X_Ubuntu22
account: myteam
steps:
  - command: [podman, pull, 'docker.io/rocm/pytorch-training:v25.5']
  - command: [podman, images]
  - command: [hipcc, -g, hellowgpu.cpp]
    container:
      image: docker.io/rocm/pytorch-training:v25.5
      mounts: ['${HOME}:/workdir', '/shared/data:/shared/data', '/shared/apps:/shared/apps']
      workdir: /workdir/src
      network: host
      ipc: host
      privileged: true
  - command: [./a.out]
    container:
      image: docker.io/rocm/pytorch-training:v25.5
      mounts: ['${HOME}:/workdir', '/shared/data:/shared/data', '/shared/apps:/shared/apps']
      workdir: /workdir/src
      network: host
      ipc: host
      privileged: true
    debugger:
      tool: rocgdb
      commands: [break main, run]
