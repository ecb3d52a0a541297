# Slurm's script calls Apptainer; HTCondor starts the container itself.
name: in-image
resources: {memory: 256M, time: 5m}
stdout: in-image.out
stderr: in-image.err
container: {image: /opt/images/busybox}
env: {PLACE: inside}
command: [sh, -c, 'echo "$PLACE $APPTAINER_NAME"']
