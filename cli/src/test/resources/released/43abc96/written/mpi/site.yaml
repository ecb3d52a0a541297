kind: site
name: cluster
slurm:
  mpiPlugins: [none, pmi2, pmix, pmix_v4, pmix_v5]
mpi:
  installations:
    - implementation: openmpi
      version: "5.0.7"
      pmixVersion: "4.2.9"
      root: /opt/openmpi-5.0.7
    - implementation: mpich
      version: "4.2.1"
      builtFor: pmix
      root: /opt/mpich-4.2.1
  wi4mpiRoot: /opt/wi4mpi
