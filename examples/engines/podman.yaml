# Each node pulls the image.
kind: site
scheduler: slurm
containers:
  engine: podman
