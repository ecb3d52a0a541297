# The program gets API_TOKEN, on the node and in either container. First put a token into the file:
#   (umask 077; cat >~/.api-token)
name: use-token
resources: {memory: 256M, time: 5m}
secrets:
  API_TOKEN: {file: "${HOME}/.api-token"}
steps:
  - command: [./fingerprint, on the node]
  - command: [./fingerprint, in Apptainer]
    container: {image: docker.io/library/busybox, engine: apptainer}
  - command: [./fingerprint, in Podman]
    # With no ENTRYPOINT in the way, the token comes through a pipe, and Podman does not store it.
    container: {image: docker.io/library/busybox, entrypoint: ""}
