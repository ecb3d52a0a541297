# Build the program first: mpicc -fopenmp heat.c -o heat
# Then: jobwright run heat.yaml --on slurm, or --on condor
# To see a failure, raise the rate in rod.txt from 0.25 to 0.9.
name: heat
resources:
  nodes: 1-2                   # Slurm takes two if they are free; HTCondor takes one
  tasks: 2
  cpusPerTask: 2
  time: 10m
scratch: true
files:
  in: [rod.txt]
  out: [results]
steps:
  - command: [./heat, rod.txt]
    mpi: openmpi
    threads: auto
    bind: {cpu: sockets}
  - command: [du, -a, results]
    stdout: sizes.txt
    always: true
