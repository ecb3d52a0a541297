# Compiles in one stage, and ships only the program.
kind: image
from: ${BASE}
args:
  BASE: docker.io/library/debian:12
stages:
  - name: build
    from: ${BASE}
    steps:
      - packages: {names: gcc, apt: libc6-dev}
      - workdir: /src
      - run: |
          # Any script will do: it stops at the first command that fails.
          cat >greet.c <<'END'
          #include <stdio.h>
          int main(int argc, char **argv) { return printf("Hello, %s\n", argv[argc - 1]) < 0; }
          END
          gcc -O2 -o greet greet.c
steps:
  - copy: {from: build, source: /src/greet, to: /usr/local/bin/}
  - label: {org.opencontainers.image.title: Greeter}
  - nonRootUser: greeter
  - entrypoint: greet
  - cmd: [world]
