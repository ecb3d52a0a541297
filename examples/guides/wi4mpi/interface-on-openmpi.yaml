resources: {nodes: 1, tasks: 2}
setup:
  - spackUnload: true
  - spack: openmpi
  - shell: OPENMPI_ROOT=$(spack location --install-dir openmpi)
command: osu_bw
translate: {from: interface, to: openmpi, imageRoot: /usr/local/wi4mpi}
container: {image: localhost/omb-wi4mpi, scope: step}
