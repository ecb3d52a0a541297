name: greet
resources:
  cpusPerTask: 1
  memory: 256M
  time: 5m
stdout: greet.out
env:
  GREETING: it's "quoted", and costs $5
command: [printenv, GREETING]
