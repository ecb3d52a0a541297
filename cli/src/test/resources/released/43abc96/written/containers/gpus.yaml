name: gpus
gpus:
  count: 2
  vendor: amd
  model: mi325x
container: docker.io/rocm/pytorch-training:v25.5
shell: ls /dev/kfd /dev/dri/*
