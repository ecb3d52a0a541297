name: gpu
resources:
  memory: 256M
  time: 5m
gpus:
  count: 2
  model: v100
stdout: gpu.out
shell: echo "$CUDA_VISIBLE_DEVICES" | tr , '\n' | wc -l
