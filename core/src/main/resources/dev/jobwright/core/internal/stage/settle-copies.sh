# shellcheck shell=sh
# Follows the copies of a runtime stage. Each line is a command of its own.

while read -r owner mode path; do chown "$owner" "$path" && chmod "$mode" "$path"; done </var/lib/runtime-stage/owners
ldconfig
