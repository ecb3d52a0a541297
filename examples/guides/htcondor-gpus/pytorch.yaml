gpus: {count: 1, model: MI50}
container: /cvmfs/unpacked.nikhef.nl/ndpf/rocm-pytorch/
files: {in: devices.py, out: pytorch.txt}
command: [python3, devices.py, torch, pytorch.txt]
