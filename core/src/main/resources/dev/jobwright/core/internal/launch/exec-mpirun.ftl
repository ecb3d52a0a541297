<#-- One line for "sh -c": runs whichever of $1 and $2 belongs to the right MPI. -->
for m in "$1" "$2"; do case $("$m" --version 2>&1) in ${signature})<#rt>
 shift 2; exec "$m" "$@";; esac; done; echo ${failure} >&2; exit 1
