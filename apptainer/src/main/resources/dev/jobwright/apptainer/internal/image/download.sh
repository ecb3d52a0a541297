# shellcheck shell=sh
# Runs in %setup. The mode is the one that ADD gives.

# download URL FILE
download() (
  file=${SINGULARITY_ROOTFS:?}$2
  mkdir -p "${file%/*}"
  if command -v curl >/dev/null; then curl -fsSLg -o "$file" "$1"; else wget -q -O "$file" "$1"; fi
  chmod 600 "$file"
)
