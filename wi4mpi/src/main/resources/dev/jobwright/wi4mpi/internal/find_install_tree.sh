# shellcheck shell=sh
# A container also needs what the target MPI depends on. A Spack install tree has a database at its top.

# Prints the Spack install tree that holds the library $1; without one, the prefix $2.
find_install_tree() {
  tree=$(readlink -f "$1")
  until [ -z "$tree" ] || [ -d "$tree/.spack-db" ]; do tree=${tree%/*}; done
  printf '%s\n' "${tree:-$2}"
}
