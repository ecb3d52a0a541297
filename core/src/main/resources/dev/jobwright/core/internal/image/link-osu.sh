# shellcheck shell=sh
# The OSU micro-benchmarks install into libexec, which is on no PATH.

find /usr/local/libexec/osu-micro-benchmarks/mpi -type f -name 'osu_*' -exec ln -sf -t /usr/local/bin {} +
