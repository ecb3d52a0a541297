#!/bin/sh
# Counts up to its argument, a number each second. On USR2 it saves the count and exits with 85.
stop=
trap 'stop=1' USR2
count=$(cat count.state 2>/dev/null || echo 0)
echo "starting at $count"
while [ "$count" -lt "$1" ] && [ -z "$stop" ]; do
  sleep 1
  count=$((count + 1))
done
echo "$count" >count.new && mv count.new count.state
[ "$count" -ge "$1" ] || exit 85
