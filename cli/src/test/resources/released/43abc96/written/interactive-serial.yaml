name: serial
resources:
  time: 2h
