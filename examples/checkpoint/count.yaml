# Needs five minutes, and gets three at a time.
name: count
resources: {time: 3m, memory: 100M}
checkpoint: {signal: USR2, before: 1m, continueOn: 85, maxRestarts: 5}
steps:
  - command: [./count.sh, "300"]
  - command: [echo, "finished in attempt ${job.attempt}"]
