# shellcheck shell=bash
# Runs in a new node's namespaces: gives it a name, an address and disks of its own, and starts slurmd.
node=$1
hostname "$node"
read -r address _ < <(grep -w "$node" /etc/hosts)
ip link set lo up
ip link add eth0 type veth peer name "$node" netns 1
nsenter --net --target 1 ip link set "$node" master cluster up
ip addr add "$address/24" dev eth0
ip link set eth0 up

for dir in /local /tmp /dev/shm; do mount -t tmpfs -o mode=1777 "$node" "$dir"; done
# /sys shows the network devices of whoever mounted it.
mount --rbind /sys/fs/cgroup /mnt
mount -t sysfs sysfs /sys
mount --move /mnt /sys/fs/cgroup
# Rootless Podman sees the mounts of the process named in this folder, so each node needs its own.
# Its other state is shared, so that "podman ps" on the login node lists every node's containers.
pause=/run/user/$(id -u tester)/libpod/tmp
setpriv --reuid tester --regid tester --init-groups mkdir -p "$pause"
mount -t tmpfs -o "mode=700,uid=$(id -u tester),gid=$(id -g tester)" "$node" "$pause"
mount --make-rshared /

exec slurmd -N "$node"
