# If the program crashes, the log has every thread's backtrace, and the job fails.
command: ./a.out
debugger: gdb
