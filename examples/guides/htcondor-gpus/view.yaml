gpus: {count: 1, model: MI50}
container: {image: /cvmfs/unpacked.nikhef.nl/ndpf/rocm-pytorch/, scope: job}
setup:
  - source: ./view.sh
command: [printenv, LD_LIBRARY_PATH]
