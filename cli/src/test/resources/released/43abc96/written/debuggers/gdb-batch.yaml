name: gdb-batch
command: [./a.out]
debugger: gdb
