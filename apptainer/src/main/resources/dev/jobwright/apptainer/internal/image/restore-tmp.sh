# shellcheck shell=sh
# The start of %post, which undoes hide-tmp.sh.

command -p mv /.tmp /tmp
[ -L /var ] || command -p mv /.var-tmp /var/tmp
