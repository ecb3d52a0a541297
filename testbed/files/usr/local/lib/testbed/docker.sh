# shellcheck shell=bash
# A Docker engine on the login node, and a registry at localhost:5000 that holds the small image.
rm -rf /var/lib/docker
# "testbed down" removes the cgroups by this name.
dockerd --iptables=false --ip6tables=false --ip-masq=false \
  --cgroup-parent="/${cgroup:?}" >/var/log/dockerd.log 2>&1 &
docker-registry serve /etc/docker/registry/testbed.yml >/var/log/registry.log 2>&1 &
until docker info >/dev/null 2>&1; do sleep 0.5; done
tar -C /tmp/image -c . | docker import --change 'ENV PATH=/bin' - localhost/busybox
docker tag localhost/busybox localhost:5000/busybox
until docker push localhost:5000/busybox; do sleep 0.5; done
docker rmi localhost:5000/busybox
