resources: {time: 2h, nodes: 1, cpusPerTask: 4}
threads: auto
command: ./threads
debugger: ddt
