# The OSU micro-benchmarks on Open MPI, which refuses to run as root.
#   jobwright render omb-openmpi.yaml --to dockerfile --out build
#   podman build --tag omb-openmpi build
#   podman run --rm localhost/omb-openmpi mpirun -n 2 osu_bw
kind: image
from: docker.io/library/debian:12
steps:
  - timeZone: Europe/Paris
  - mpi: openmpi
  - osu: 7.5.2
  - nonRootUser: poduser
