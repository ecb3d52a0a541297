# Make the copy once: apptainer pull ~/images/busybox.sif docker://busybox:1.37
kind: site
scheduler: slurm
containers:
  engine: apptainer
  images:
    docker.io/library/busybox:1.37: ${HOME}/images/busybox.sif
