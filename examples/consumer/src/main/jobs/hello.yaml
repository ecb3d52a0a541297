resources: {time: 10m}
command: [echo, hello]
