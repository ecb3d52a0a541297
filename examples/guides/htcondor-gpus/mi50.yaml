gpus: {count: 1, model: MI50}
command: [printenv, _CONDOR_AssignedGPUs]
