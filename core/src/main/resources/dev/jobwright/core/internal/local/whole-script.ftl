<#--
  Runs a job's whole script from a temporary file, so that its own first line picks its interpreter.
  It is cut into prologue, set-up and step.
-->
set -eo pipefail
script=$(mktemp)
trap 'rm -f "$script"' EXIT
${cut}
cat >"$script" ${hereDocument}
${cut}
chmod +x "$script"
"$script" "$@"
