resources: {time: 2h}
env: {OMP_NUM_THREADS: 1}
command: ./threads
debugger: ddt
