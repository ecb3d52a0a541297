# Run "podman-hpc pull IMAGE" once, so that all nodes share the image.
kind: site
scheduler: slurm
containers:
  engine: podman-hpc
