resources: {nodes: 1, tasks: 2}
setup:
  - spackUnload: true
  - spack: mpich
  - shell: MPICH_ROOT=$(spack location --install-dir mpich)
command: osu_bw
translate: {from: interface, to: mpich, imageRoot: /usr/local/wi4mpi}
container: {image: localhost/omb-wi4mpi, scope: step}
