# Takes a whole AMD node, then compiles and debugs ~/src/hellowgpu.cpp in a ROCm image.
# Render it for salloc, and paste the line.
resources: {nodes: 1, exclusive: true, memory: all}
gpus: {count: 8, vendor: amd}
partition: 256C8G1H_MI325X_Ubuntu22
account: myteam
steps:
  - command: podman pull docker.io/rocm/pytorch-training:v25.5
  - command: podman images
  - command: hipcc -g hellowgpu.cpp
    container: &rocm
      image: docker.io/rocm/pytorch-training:v25.5
      privileged: true # Optional: the GPUs and the debugger's rights come without it.
      network: host
      ipc: host
      mounts: ["${HOME}:/workdir", /shared/data, /shared/apps]
      workdir: /workdir/src
  - command: ./a.out
    container: *rocm
    debugger: {tool: rocgdb, commands: [break main, run]}
