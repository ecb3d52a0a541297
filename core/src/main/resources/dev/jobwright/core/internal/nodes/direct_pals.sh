# shellcheck shell=bash disable=SC2034,SC2154
# It runs in a subshell.

# Lists the nodes in $node_tasks for the mpiexec of PALS, and counts their ranks.
# shellcheck disable=SC2034
direct_pals() {
  node_file=$(mktemp) || return
  trap 'rm -f -- "$node_file"' EXIT
  cut -d' ' -f1 <<<"$node_tasks" >"$node_file"
  read -r node_ranks node_most < <(
    awk '{ all += $2; if ($2 > most) most = $2 } END { print all, most }' <<<"$node_tasks")
}
