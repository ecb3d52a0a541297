# Set-up and both steps run in one container.
container:
  image: docker.io/library/busybox:1.37
  scope: job
setup:
  - shell: mkdir /staging
steps:
  - shell: echo "made by job $ID" >/staging/result
    env: {ID: "${job.id}"}
  - command: cp /staging/result result.txt
