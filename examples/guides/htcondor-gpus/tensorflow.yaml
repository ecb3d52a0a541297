gpus: {count: 1, model: MI50}
container: /cvmfs/unpacked.nikhef.nl/ndpf/rocm-tensorflow/
files: {in: devices.py, out: tensorflow.txt}
command: [python3, devices.py, tensorflow, tensorflow.txt]
