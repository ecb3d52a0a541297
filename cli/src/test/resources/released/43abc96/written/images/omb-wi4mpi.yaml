kind: image
name: omb-wi4mpi
from: docker.io/library/debian:12
steps:
  - wi4mpi: "4.0.1"
  - osu: "7.5.2"
  - entrypoint:
      setup:
        source: /usr/local/wi4mpi/share/wi4mpi/setup-env.sh
  - nonRootUser: poduser
