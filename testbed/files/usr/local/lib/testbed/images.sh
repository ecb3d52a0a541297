# shellcheck shell=bash
# One small image that needs no registry, for Podman and, as a folder, for Apptainer and HTCondor.
mkdir -p /tmp/image/bin /opt/images
mkdir -m 1777 /tmp/image/tmp
cp "$(command -v busybox)" /tmp/image/bin/
chroot /tmp/image /bin/busybox --install -s /bin

if has podman; then
  # The state that the nodes share; see node.sh. The database holds containers of the last start.
  as_tester mkdir -p ~tester/.config/containers
  printf '[engine]\ntmp_dir = "/run/user/%s/libpod/shared"\n' "$(id -u tester)" \
    >~tester/.config/containers/containers.conf
  rm -f ~tester/.local/share/containers/storage/db.sql
  tar -C /tmp/image -c . | as_tester podman import --change ENV=PATH=/bin - localhost/busybox
  as_tester podman save -o /tmp/busybox.tar localhost/busybox
  cp /tmp/busybox.tar /opt/images/
  # Podman's first call on a node takes the mounts of any running container, even another node's.
  # So make that call while none runs.
  on_each_node setpriv --reuid tester --regid tester --init-groups --reset-env podman unshare true
fi
if has apptainer; then
  apptainer build --force --sandbox /opt/images/busybox docker-archive:/opt/images/busybox.tar
fi
