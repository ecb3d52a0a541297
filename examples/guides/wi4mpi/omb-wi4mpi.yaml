# The OSU micro-benchmarks against Wi4MPI's interface. The image holds no real MPI.
kind: image
from: docker.io/library/debian:12
steps:
  - wi4mpi: 4.0.1
  - osu: 7.5.2
  - entrypoint: {wi4mpi: true}
  - nonRootUser: poduser
