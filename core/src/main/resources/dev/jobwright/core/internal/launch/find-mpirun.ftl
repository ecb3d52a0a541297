<#-- Leaves the first candidate that belongs to the right MPI in a variable, or stops the job. -->
for ${variable} in ${candidates} ''; do
  [ -n "$${variable}" ] || { echo ${failure} >&2; exit 1; }
  case $("$${variable}" --version 2>&1) in ${signature}) break ;; esac
done
