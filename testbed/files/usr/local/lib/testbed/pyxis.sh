# shellcheck shell=bash
# The Pyxis and Enroot in /opt/pyxis.
ln -sf /opt/pyxis/bin/* /usr/local/bin/
for tool in jq mksquashfs unsquashfs zstd; do has $tool || ln -s /opt/apptainer/bin/$tool /usr/local/bin/; done
setcap cap_sys_admin+pe /opt/pyxis/bin/enroot-mksquashovlfs cap_sys_admin,cap_mknod+pe /opt/pyxis/bin/enroot-aufs2ovlfs
echo 'required /opt/pyxis/lib/slurm/spank_pyxis.so' >/etc/slurm/plugstack.conf
# Each node needs its own containers. The other settings are those that a job has to overrule.
# shellcheck disable=SC2016 # Enroot expands it
printf '%s\n' 'ENROOT_DATA_PATH /tmp/enroot-$(id -u)' 'ENROOT_MOUNT_HOME y' 'ENROOT_REMAP_ROOT y' \
  'ENROOT_ROOTFS_WRITABLE n' >/opt/pyxis/etc/enroot/enroot.conf
rm -f /opt/pyxis/etc/enroot/hooks.d/10-cgroups.sh # With cgroups v1, it fails in a network namespace.
[[ -s /etc/hostname ]] || echo head >/etc/hostname
touch /etc/resolv.conf

# There is no driver, so this only leaves its arguments in the container.
cat >/usr/local/bin/nvidia-container-cli <<'END'
#!/bin/bash
echo "$*" >"${*: -1}/nvidia-hook"
END
chmod 755 /usr/local/bin/nvidia-container-cli
