resources: {time: 2h, nodes: 1, cpusPerTask: 4}
env: {OMP_NUM_THREADS: 4}
command: ./threads
debugger: ddt
