name: forge-openmp
resources:
  nodes: 1
  cpusPerTask: 4
  time: 2h
env:
  OMP_NUM_THREADS: "4"
command: [./a.out]
debugger: ddt
