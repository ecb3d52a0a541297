# shellcheck shell=sh
# Runs the code in $1 with the image's bash if it has one, and else with its sh, which may lack
# pipefail. It is one line because it is passed as an argument.

for sh in bash sh; do $sh -o pipefail -c : 2>/dev/null && exec $sh -eo pipefail -c -- "$1"; done; exec sh -ec -- "$1"
