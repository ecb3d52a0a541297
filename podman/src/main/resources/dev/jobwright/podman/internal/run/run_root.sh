# shellcheck shell=bash
# Podman remembers a storage's run root, and refuses any other. So this moves it only where the
# usual one cannot have worked.

# Prints the run root for the storage $1. Before 5.1, Podman takes at most 50 bytes.
run_root() {
  local LC_ALL=C root=$1/run own=/tmp/jobwright-$UID
  if ((${#root} > 50)) && [[ $(podman --version) =~ \ ([0-4]|5\.0)\.[0-9] ]]; then
    (umask 077 && mkdir -p "$own")
    [[ ! -O $own || -L $own ]] || root=$own/run-$(cksum <<<"$1" | cut -d ' ' -f 1)
  fi
  printf '%s\n' "$root"
}
