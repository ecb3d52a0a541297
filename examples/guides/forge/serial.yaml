resources: {time: 2h}
threads: 1
command: ./threads
debugger: ddt
