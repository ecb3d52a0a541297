# Make the copy once: singularity pull ~/images/busybox.sif docker://busybox:1.37
kind: site
scheduler: slurm
containers:
  engine: singularity
  images:
    docker.io/library/busybox:1.37: ${HOME}/images/busybox.sif
