resources: {time: 1s}
command: [sleep, "30"]
