# Profiles four ranks with nobody watching. Render it for slurm, with --site swan.yaml.
resources: {time: 2h, tasks: 4}
command: ./a.out
mpi: openmpi
debugger: {tool: map, report: "profile-${job.id}.map"}
