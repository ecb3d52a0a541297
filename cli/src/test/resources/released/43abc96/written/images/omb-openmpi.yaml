kind: image
name: omb-openmpi
from: docker.io/library/debian:12
steps:
  - timeZone: Europe/Paris
  - mpi: openmpi
  - osu: "7.5.2"
  - nonRootUser: poduser
