# An AMD GPU, an unpacked image, and a pool's own attribute.
name: rocm-training
resources: {cpusPerTask: 4, memory: 16G, time: 4h}
gpus: {count: 1, model: mi50}
container: {image: /cvmfs/unpacked.example.org/rocm-tensorflow/}
command: [python3, train.py, --epochs, 10]
condor:
  attributes: {JobCategory: short}
  containerStyle: singularity-image   # this pool passes AMD GPUs into its containers
