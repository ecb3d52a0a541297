command: [hostname]
