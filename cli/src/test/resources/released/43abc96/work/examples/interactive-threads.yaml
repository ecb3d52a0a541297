# jobwright render examples/interactive-threads.yaml --to srun
name: threads
resources: {nodes: 1, tasksPerNode: 4, time: 2h}
