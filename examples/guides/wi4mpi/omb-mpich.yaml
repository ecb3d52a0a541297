# The OSU micro-benchmarks on MPICH.
kind: image
from: docker.io/library/debian:12
steps:
  - timeZone: Europe/Paris
  - mpi: mpich
  - osu: 7.5.2
  - nonRootUser: poduser
