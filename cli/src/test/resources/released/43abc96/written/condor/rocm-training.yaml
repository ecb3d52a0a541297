name: rocm-training
resources:
  cpusPerTask: 4
  memory: 16G
  time: 4h
gpus:
  count: 1
  model: mi50
container: /cvmfs/unpacked.example.org/rocm-tensorflow/
condor:
  attributes:
    JobCategory: short
command: [python3, train.py, --epochs, "10"]
