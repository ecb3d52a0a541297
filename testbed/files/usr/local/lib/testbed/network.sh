# shellcheck shell=bash
# The login node's end of the cluster's network. There is no route to anywhere else.

# HTCondor stalls for minutes on a host name that does not resolve.
hostname head
cat >/etc/hosts <<END
127.0.0.1 localhost
10.1.0.1 head.test head
10.1.0.2 amd1
10.1.0.3 nv1
END
: >/etc/resolv.conf
ip link set lo up
ip link add cluster type bridge
# A bridge otherwise takes the lowest address of its ports, and changes it as nodes are added.
ip link set cluster address 02:00:00:00:00:01 up
ip addr add 10.1.0.1/24 dev cluster

mkdir -p /local
mount -t tmpfs -o mode=1777 head /local
