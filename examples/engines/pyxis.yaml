# Make the copy once: enroot import -o ~/images/busybox.sqsh docker://busybox:1.37
kind: site
scheduler: slurm
containers:
  engine: pyxis
  images:
    docker.io/library/busybox:1.37: ${HOME}/images/busybox.sqsh
