gpus: {count: 1, model: V100}
command: [printenv, _CONDOR_AssignedGPUs]
