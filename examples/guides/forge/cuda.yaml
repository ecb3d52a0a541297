# The site chooses the partition that has GPUs.
resources: {time: 2h}
gpus: 1
command: ["${params.program:-./a.out}"]
debugger: ddt
