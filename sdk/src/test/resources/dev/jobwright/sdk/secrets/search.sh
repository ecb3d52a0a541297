#!/bin/bash
# Usage: search.sh FOLDER, as root in the test bed. Prints "VALUE PLACE" for each place that shows
# one of the values in FOLDER/values. Those are never arguments, or the search would find itself.
folder=$1

look() { # PLACE
  grep -aoFf "$folder/values" | sort -u | while read -r value; do echo "$value $1"; done
}

as_tester() {
  setpriv --reuid tester --regid tester --init-groups --reset-env "$@"
}

cat /proc/[0-9]*/cmdline 2>/dev/null | look processes
{ condor_q -allusers -long && condor_history -long -limit 50; } | look ads
{ scontrol -d show job && sacct --allusers --long; } | look slurm
as_tester podman ps --all --quiet | while read -r id; do as_tester podman inspect "$id"; done 2>/dev/null | look inspect

# Each node has disks of its own. Images' layers are read-only, and large.
places=("$folder" /home /root /run /tmp /local /dev/shm /var/log /var/spool /var/lib/{condor,mysql,slurm})
for slurmd in $(pgrep -x slurmd); do places+=("/proc/$slurmd/root"/{tmp,local,dev/shm,run}/); done
grep -raoFf "$folder/values" -D skip --exclude=values --exclude-dir={overlay,vfs} "${places[@]}" 2>/dev/null |
  sed -E 's/(.*):(.*)/\2 \1/' | sort -u
