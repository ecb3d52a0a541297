# Profiles four ranks with nobody watching.
resources: {time: 2h, tasks: 4}
command: ./ranks
mpi: openmpi
debugger: {tool: map, report: "profile-${job.id}.map"}
