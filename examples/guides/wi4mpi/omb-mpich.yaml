# The OSU micro-benchmarks on MPICH.
#   jobwright render omb-mpich.yaml --to dockerfile --out build
#   podman build --tag omb-mpich build
#   podman run --rm localhost/omb-mpich mpirun -n 2 osu_bw
kind: image
from: docker.io/library/debian:12
steps:
  - timeZone: Europe/Paris
  - mpi: mpich
  - osu: 7.5.2
  - nonRootUser: poduser
