kind: image
name: pytorch
from: docker.io/library/debian:12-slim
steps:
  - conda: [pytorch-cpu, numpy]
