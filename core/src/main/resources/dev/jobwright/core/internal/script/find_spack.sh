# shellcheck shell=sh
# setup-env.sh returns at once while _sp_initializing is set, and leaves it exported when it fails.

# Defines "spack" as the function that can change this shell.
find_spack() {
  spack_root=${SPACK_ROOT:-$(spack location --spack-root)} ||
    { echo "Cannot run Spack. Set SPACK_ROOT to its folder, or load it earlier in the set-up." >&2; exit 1; }
  unset _sp_initializing
  # shellcheck source=/dev/null
  . "$spack_root/share/spack/setup-env.sh" || exit
}
