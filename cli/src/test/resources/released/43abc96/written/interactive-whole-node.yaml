name: whole-node
resources:
  nodes: 1
  memory: all
  exclusive: true
gpus: 8
queue: 256C8G1H_MI325X_Ubuntu22
account: myteam
