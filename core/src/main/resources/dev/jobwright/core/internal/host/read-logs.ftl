<#-- Prints the last bytes of some logs, joined. A log that does not exist yet is skipped. -->
set -o pipefail
for log in<#list paths as path> ${path}</#list>; do
  [[ ! -f $log ]] || tail -c ${bytes} <"$log" || exit
done | tail -c ${bytes}
