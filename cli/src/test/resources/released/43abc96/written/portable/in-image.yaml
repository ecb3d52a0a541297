name: in-image
resources:
  memory: 256M
  time: 5m
stdout: in-image.out
stderr: in-image.err
env:
  PLACE: inside
container: /opt/images/busybox
command: [sh, -c, echo "$PLACE $APPTAINER_NAME"]
