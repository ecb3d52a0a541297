#!/bin/sh
# DAGMan runs this before and after each node, since it cannot itself run a node after a failure.
#
#   pre NODE [success:PARENT | failure:PARENT]...   exits with 99 if the node is to be skipped
#   post NODE STATUS                                notes how the node ended
outcomes=${0%.sh}.outcomes mode=$1 node=$2
shift 2

note() {
  mkdir -p "$outcomes" && echo "$1" >"$outcomes/$node"
}

if [ "$mode" = post ]; then
  note "$1"
  exit
fi
for parent; do
  read -r outcome <"$outcomes/${parent#*:}" || exit 1
  case ${parent%%:*}:$outcome in
    success:0 | failure:[!0]*) ;;
    *) note skipped && exit 99; exit 1 ;;
  esac
done
