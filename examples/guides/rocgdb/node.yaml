name: whole-node
queue: 256C8G1H_MI325X_Ubuntu22
account: myteam
gpus: 8
resources: {nodes: 1, exclusive: true, memory: all}
