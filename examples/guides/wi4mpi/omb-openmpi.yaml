# The OSU micro-benchmarks on Open MPI, which refuses to run as root.
kind: image
from: docker.io/library/debian:12
steps:
  - timeZone: Europe/Paris
  - mpi: openmpi
  - osu: 7.5.2
  - nonRootUser: poduser
