resources: {nodes: 1, tasks: 2}
command: osu_bw
mpi: mpich
container: {image: localhost/omb-mpich, scope: step}
