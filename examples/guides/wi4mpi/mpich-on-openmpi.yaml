resources: {nodes: 1, tasks: 2}
setup:
  - spackUnload: true
  - spack: [openmpi, wi4mpi]
  - shell: OPENMPI_ROOT=$(spack location --install-dir openmpi)
command: osu_bw
translate: {from: mpich, to: openmpi}
container: {image: localhost/omb-mpich, scope: step}
