command: [./solver
