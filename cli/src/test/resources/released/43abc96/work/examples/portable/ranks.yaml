# Two MPI ranks on one node: srun starts them on Slurm, and mpirun in an HTCondor slot.
name: ranks
resources: {nodes: 1, tasks: 2, memory: 256M, time: 5m}
stdout: ranks.out
mpi: openmpi
command: [echo, one rank]
