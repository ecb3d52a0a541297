# shellcheck shell=bash
# Runs before a submission writes its files. Exchange fills in the path.

mkdir -p -- DIRECTORY && cd -- DIRECTORY || exit
