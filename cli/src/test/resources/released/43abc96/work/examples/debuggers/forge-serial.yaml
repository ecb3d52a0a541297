# Render it for srun, with --site forge-site.yaml.
resources: {time: 2h}
command: ./a.out
debugger: ddt
