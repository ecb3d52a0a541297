gpus: {count: 1, model: MI50}
setup:
  - venv: ${HOME}/tensorflow
files: {in: devices.py, out: venv.txt}
steps:
  - command: /project/datagrid/amd_gpu/install_tensorflow.sh
  - command: [python3, devices.py, tensorflow, venv.txt]
