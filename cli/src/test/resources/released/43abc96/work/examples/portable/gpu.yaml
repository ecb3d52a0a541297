# Slurm gets the model as a GRES type; HTCondor matches it against the device's name.
name: gpu
resources: {memory: 256M, time: 5m}
gpus: {count: 2, model: v100}
stdout: gpu.out
shell: echo "$CUDA_VISIBLE_DEVICES" | tr , '\n' | wc -l
