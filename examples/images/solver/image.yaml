# An MPI program and a conda package, in an image without compilers. Any engine builds it:
#   cp "$(command -v micromamba)" examples/images/solver/
#   jobwright build examples/images/solver/image.yaml --engine apptainer
kind: image
name: solver
args: {BASE: "docker.io/library/debian:12"}
from: ${BASE}
steps:
  - compilers: [c, c++, fortran]
  - mpi: openmpi
  - cmake: {source: src, options: [-DGREETING=hello]}
  - conda: {packages: [jq], installer: micromamba}
  - env: {SOLVER_MODE: "fast & exact"}
runtime: {from: "${BASE}"}
