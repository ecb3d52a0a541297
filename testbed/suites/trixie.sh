# shellcheck shell=bash
# The main root, on which every test runs.
packages+=(minicondor slurm-wlm-mysql-plugin gdb gcc libc6-dev default-jre-headless)
packages+=(podman runc uidmap fuse-overlayfs passt slirp4netns)
packages+=(openmpi-bin libopenmpi-dev mpich libmpich-dev libpmix-dev)
if [[ -n ${OPENPBS_ROOT:-} ]]; then
  packages+=(postgresql libical3t64 libcjson1 libedit2 libpython3.13 tcl)
else
  packages+=(gridengine-master gridengine-exec gridengine-client)
  # Its installer fails unless this machine's name resolves in the root.
  # shellcheck disable=SC2016 # the hook's shell expands it
  options+=(--essential-hook='echo "127.0.0.1 localhost $(hostname)" >"$1/etc/hosts"')
fi
# Folder in /opt, and package of conda-forge.
programs+=(apptainer:apptainer singularity:singularityce conda:conda)
programs+=(intel-mpi:impi_rt cuda-gdb:cuda-gdb bash-4.4:bash=4.4)
# The package of Environment Modules conflicts with Lmod's, so it is only unpacked.
# shellcheck disable=SC2016 # the hook's shell expands it
options+=(--customize-hook='cd "$1" && APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get -qq download environment-modules')

finish_root() {
  ln -s /opt/apptainer/bin/apptainer /opt/singularity/bin/singularity "$1/usr/local/bin/"
  local modules=/opt/environment-modules
  dpkg -x "$1"/environment-modules_*.deb "$1$modules"
  rm "$1"/environment-modules_*.deb
  sed -Ei "s,/(usr/share/modules|usr/lib/[^/]*-linux-gnu|etc/environment-modules),$modules&,g" \
    "$1$modules"/{usr/share/modules/init/bash,usr/lib/*/modulecmd.tcl,etc/*/{initrc,modulespath}}
  ln -s usr/share/modules/init "$1$modules/init"
}
