name: threads
resources:
  nodes: 1
  tasksPerNode: 4
  time: 2h
