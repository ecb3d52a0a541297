# Open MPI on an external PMIx, both from source, and one program. Its context is examples/mpi.
kind: image
name: hello-pmix
from: docker.io/library/debian:12
steps:
  - openmpi: {version: 5.0.7, pmix: 5.0.7}
  - copy: [hello.c, /src/]
  - run: mpicc /src/hello.c -o /usr/local/bin/hello
runtime: {from: docker.io/library/debian:12-slim, keep: [/usr/local/bin/hello]}
