# One task for each row, however many there are. For 2,500 of them:
#   (echo number; seq 1000001 1002500) >numbers.csv
#   jobwright run factors.yaml --on slurm
name: factors
rows: {from: numbers.csv}
resources: {memory: 100M, time: 5m}
stdout: factors/${array.index}-${job.id}.out
command: [factor, "${row.number}"]
