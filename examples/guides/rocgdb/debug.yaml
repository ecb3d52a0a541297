resources: {nodes: 1, exclusive: true, memory: all}
gpus: {count: 8, vendor: amd}
account: myteam
container:
  image: docker.io/rocm/pytorch-training:v25.5
  privileged: true # Optional: the GPUs and the debugger's rights come without it.
  network: host
  ipc: host
  mounts: ["${HOME}:/workdir", /shared/data, /shared/apps]
  workdir: /workdir/src
steps:
  - command: hipcc -g hello-gpu.cpp
  - command: ./a.out
    debugger: {tool: rocgdb, commands: [break main, run]}
