queue: nowhere
command: ./solver
