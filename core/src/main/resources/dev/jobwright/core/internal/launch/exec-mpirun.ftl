<#-- One line for "sh -c": runs whichever of its first arguments belongs to the right MPI. -->
for m in ${candidates}; do case $("$m" --version 2>&1) in ${signature})<#rt>
 shift ${count}; exec "$m" "$@";; esac; done;<#rt>
 echo "None of these is the launcher of ${title}:" ${candidates} >&2; exit 1
