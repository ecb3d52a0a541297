# One job for five engines. Choose one with its site: jobwright run job.yaml --site pyxis.yaml
name: engines
resources: {nodes: 2, tasksPerNode: 1, time: 5m}
stdout: engines.log
container:
  image: docker.io/library/busybox:1.37
  mounts: ["${PWD}:/data:ro"]
  env: {GREETING: hello from the container}
steps:
  - shell: echo "$GREETING" >greeting
  - command: [awk, '{print ENVIRON["RANK"], $0}', /data/greeting]
    launcher: srun
    env: {RANK: "${task.rank}"}
