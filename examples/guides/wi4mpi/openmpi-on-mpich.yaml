resources: {nodes: 1, tasks: 2}
setup:
  - spackUnload: true
  - spack: [mpich, wi4mpi]
  - shell: MPICH_ROOT=$(spack location --install-dir mpich)
command: osu_bw
translate: {from: openmpi, to: mpich}
container: {image: localhost/omb-openmpi, scope: step}
