resources: {nodes: 1, tasks: 2}
command: osu_bw
mpi: openmpi
container: {image: localhost/omb-openmpi, scope: step}
