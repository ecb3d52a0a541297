name: hello
resources: {cpusPerTask: 2, memory: 1G, time: 10m}
env:
  GREETING: it's "quoted", and costs $5
command: [printenv, GREETING]
