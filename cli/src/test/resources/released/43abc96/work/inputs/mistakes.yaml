comand: ./solver
resources: {memory: 16, nodes: many}
queue: a
queue: b
