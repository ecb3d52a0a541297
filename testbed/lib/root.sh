# shellcheck shell=bash
# Builds the root of a Debian suite. suites/SUITE.sh adds to what every root has.

# build_root SUITE HOME: does nothing if HOME/root was built from the same packages.
build_root() (
  suite=$1 home=$2 root=$2/root
  packages=(slurmctld slurmd slurmdbd slurm-client slurm-wlm-basic-plugins mariadb-server munge)
  packages+=(openssh-server openssh-client mount procps iproute2 hostname passwd)
  packages+=(catatonit busybox-static python3 python3-venv lmod)
  programs=() options=()
  # shellcheck disable=SC2317 # a suite may replace it
  finish_root() { :; }
  # shellcheck source=/dev/null
  . "${BASH_SOURCE[0]%/*}/../suites/$suite.sh"
  wanted="${packages[*]} ${programs[*]}"

  # A build that runs in the background is waited for.
  mkdir -p "$home"
  exec 9>"$home/lock"
  flock 9
  [[ $(cat "$home/built" 2>/dev/null) != "$wanted" ]] || exit 0
  echo "testbed: building its root in $root" >&2
  rm -rf --one-file-system "$root" "$home/built"

  # mmdebstrap does not inherit this machine's choice of whether a mirror's index may be old.
  check_age=true
  eval "$(apt-config shell check_age Acquire::Check-Valid-Until)"
  mmdebstrap --quiet --variant=apt --include="${packages[*]}" "${options[@]}" \
    --aptopt="Acquire::Check-Valid-Until \"$check_age\"" --dpkgopt=force-unsafe-io "$suite" "$root"
  chroot "$root" useradd --create-home --shell /bin/bash tester
  for program in "${programs[@]}"; do
    micromamba create -y -q -p "$root/opt/${program%:*}" --relocate-prefix "/opt/${program%:*}" \
      --always-copy -c conda-forge "${program#*:}"
  done
  finish_root "$root"
  echo "$wanted" >"$home/built"
)
