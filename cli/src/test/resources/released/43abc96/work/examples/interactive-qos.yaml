# jobwright render examples/interactive-qos.yaml --to srun
name: short
qos: short
