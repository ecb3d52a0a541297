name: forge-serial
resources:
  time: 2h
command: [./a.out]
debugger: ddt
