# SameImageIT builds this with Podman and with Apptainer. Whatever lands in /t is compared.
kind: image
name: same
from: parent
stages:
  - name: build
    from: ${params.base}
    steps:
      - run: |
          mkdir -p /usr/local/bin /usr/local/lib/empty /out
          cd /usr/local
          echo library >lib/libx.so.1
          ln -s libx.so.1 lib/libx.so
          ln -s /nowhere lib/dangling
          echo tool >bin/tool
          chmod 4755 bin/tool
          ln lib/libx.so.1 lib/twin
          echo owned >lib/owned
          chown 12:34 lib/owned
          echo a >/out/a.so; echo b >/out/.b.so; echo c >/out/c.txt; echo 2 >/out/app-2.bin
          ln -s /usr/local/lib/libx.so.1 /absolute
  - name: parent
    from: ${params.base}
    steps:
      - run:
          - mkdir -p /etc /t /home/ada
          - printf 'root:x:0:0::/root:/bin/sh\nada:x:1200:1300::/home/ada:/bin/sh\n' >>/etc/passwd
          - printf 'root:x:0:\nstaff1:x:1300:\n' >>/etc/group
          - echo from the parent >/tmp/parent
      - arg: {PLACE: /t/parent}
      - env: {INHERITED: "${PLACE}/x", REPLACED: "${PLACE}", LITERAL: one}
      - workdir: ${PLACE}
      - label: {inherited: "yes", replaced: old}
      - cmd: [echo, dropped by the entrypoint]
steps:
  - arg: {VERSION: "1"}
  - arg: {DERIVED: "v${VERSION}"}
  - run: echo "$PWD ${PLACE-gone} $INHERITED $VERSION $DERIVED $HOME $(umask)" >/t/start
  - env: {EARLY: "${LITERAL}", LITERAL: two, REPLACED: new, FROZEN: "${DERIVED}:${UNSET:-else}"}
  - env: {LD_LIBRARY_PATH: "/t/lib:${LD_LIBRARY_PATH:-/none}"}
  - label: {replaced: "${DERIVED}"}

  # Copies and commands keep their order.
  - run: echo before >/t/order; test ! -e /t/tree
  - copy: [file, /t/order]
  - run: echo after >>/t/order
  - copy: [tree, /t/tree]
  - run: mkdir -m 700 /t/merged /t/merged/sub; echo old >/t/merged/old; ln -s old /t/merged/plain
  - copy: [tree/, /t/merged]
  - copy: [file, /t/merged]
  - run: [echo target >/t/target, ln -s target /t/to-file, mkdir /t/real, ln -s real /t/to-directory]
  - copy: [file, /t/to-directory]
  - copy: [file, /t/to-file]
  - copy: [., /t/context]
  - run: rm -f /t/context/Dockerfile
  - copy: {source: [file, tree/sub, tree/link], to: /t/several}
  - copy: {source: "tree/*", to: /t/all, glob: true}
  - copy: {source: "*/s?b/[^a]*.txt", to: /t/some, glob: true}
  - copy: {source: tree, to: /t/owned/deep, owner: ada}
  - copy: {source: file, to: /t/modes/, owner: "5:6", mode: "604"}
  - copy: {source: tree/sub, to: /t/modes/sub, owner: "7", mode: "750"}
  - copy: ["app-${VERSION}.txt", "/t/${DERIVED}"]
  - copy: {source: tree.tar.gz, to: /t/unpacked, add: true}
  - copy: {source: file, to: /t/added, add: true}
  - copy: [tree.tar.gz, /t/]
  - workdir: ../relative
  - copy: [file, .]
  - copy: [file, below/name]
  - copy: {source: /usr/local, to: /t/local, from: build}
  - copy: {source: "/out/*.so", to: /t/libraries, from: build, glob: true}
  - copy: {source: "/out/app-${VERSION}.bin", to: /t/, from: build}
  - copy: {source: /absolute, to: /t/followed, from: build}
  - copy: {source: /bin/sh, to: /t/of-image, from: "${params.base}"}

  # /tmp and /var/tmp are the image's.
  - copy: [file, /tmp/jobwright-same-image]
  - run: [mkdir -p /var/tmp, cp /tmp/jobwright-same-image /var/tmp/, cat /tmp/parent /tmp/jobwright-same-image >/t/tmp]
  - run: stat -c %a /tmp >>/t/tmp

  # Each step has a shell of its own.
  - run: [cd /, LOCAL=set, export EXPORTED=set, umask 077]
  - run: echo "$PWD ${LOCAL-} ${EXPORTED-}" >/t/own
  - run: false; echo goes on >>/t/own
  - run: ["false && echo never; true", "! false", "test -e /none || { false; true; }", echo list >>/t/own]
  - run: exit 0
  - exec: [touch, /t/exec $HOME]
  - run: {code: [echo kept >/t/cache/x], cache: /t/cache}
  - run: {code: [cat /t/cache/x /run/hidden/secret >/t/mounted], cache: /t/cache, secrets: {token: /run/hidden/secret}}

  - user: ada
  - workdir: /t/adas
  - run: echo "$(id -u):$(id -g) $HOME $PWD $FROZEN" >who
  - run: {code: [wc -c </run/token >size], secrets: {token: /run/token}}
  - user: root
  - arg: {UID: "77"}
  - run: ["echo $UID >/t/uid", "false; true", "echo done >>/t/uid"]
  - runShell: [/bin/env, VIA=shell, sh, -c]
  - run: echo $VIA >/t/via
  - run: find /t -exec stat -c '%n %u:%g %a' {} + | sort >/owners
  - entrypoint: [sh, -c, 'printf "<%s>" "$PWD" "$@"', sh]
