# shellcheck shell=bash
# "ssh head" logs tester in again, which stands for a login node.
mkdir /run/sshd
/usr/sbin/sshd -4
as_tester bash -ec 'cd; mkdir -p .ssh; [[ -e .ssh/id_ed25519 ]] || ssh-keygen -q -t ed25519 -N "" -f .ssh/id_ed25519
  cp .ssh/id_ed25519.pub .ssh/authorized_keys; ssh-keyscan head >.ssh/known_hosts'
