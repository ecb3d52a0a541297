name: in-podman
resources:
  memory: 256M
  time: 5m
stdout: in-podman.out
stderr: in-podman.err
steps:
  - command: [wc, -l, words.txt]
  - command: [sh, -c, command -v bash || echo no bash]
    container: localhost/busybox
