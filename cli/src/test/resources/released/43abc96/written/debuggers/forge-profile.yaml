name: forge-profile
resources:
  tasks: 4
  time: 2h
command: [./a.out]
mpi: openmpi
debugger:
  tool: map
  report: profile-${job.id}.map
