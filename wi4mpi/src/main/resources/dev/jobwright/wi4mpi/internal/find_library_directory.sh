# shellcheck shell=sh
# Like Wi4MPI's wrapper, this prefers lib to lib64.

# Prints the directory $1, or its twin that ends in 64 if only that holds the library $2.
find_library_directory() {
  if [ ! -e "$1/$2" ] && [ -e "${1}64/$2" ]; then
    printf '%s\n' "${1}64"
  else
    printf '%s\n' "$1"
  fi
}
