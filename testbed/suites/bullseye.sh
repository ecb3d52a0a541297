# shellcheck shell=bash
# Slurm 20.11, whose package of basic plugins includes the one for MariaDB.
# Only the first source is kept: the suite gets no more updates, and mirrors drop those it had.
# shellcheck disable=SC2016 # the hook's shell expands it
options+=(--setup-hook='sed -i 1q "$1/etc/apt/sources.list"')
