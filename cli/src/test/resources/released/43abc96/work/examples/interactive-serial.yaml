# jobwright render examples/interactive-serial.yaml --to srun
name: serial
resources: {time: 2h}
