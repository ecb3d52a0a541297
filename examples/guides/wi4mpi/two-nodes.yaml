resources: {nodes: 2, tasksPerNode: 1, time: 10m}
setup:
  - spackUnload: true
  - spack: [openmpi, wi4mpi]
  - shell: OPENMPI_ROOT=$(spack location --install-dir openmpi)
command: osu_bw
translate: {from: mpich, to: openmpi}
container: localhost/omb-mpich
