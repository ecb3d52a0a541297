# shellcheck shell=sh
# The names begin with jobwright_, since the command inherits any variable that they hide.

# as_user USER[:GROUP] COMMAND...: becomes the command, with GNU's chroot or else with su.
as_user() {
  { set +x; } 2>/dev/null
  jobwright_as=$1
  shift
  jobwright_entry=$(
    [ ! -r /etc/passwd ] || while IFS=: read -r name _ uid gid _ home _; do
      case ${jobwright_as%%:*} in "$name" | "$uid") echo "$name:$gid:$home" && break ;; esac
    done </etc/passwd
  )
  [ "$HOME" != /root ] || { HOME=${jobwright_entry##*:} && HOME=${HOME:-/}; }
  jobwright_tool=$(PATH=/usr/sbin:/usr/bin:/sbin:/bin && command -v chroot) || :
  if "$jobwright_tool" --skip-chdir / /bin/sh -c : 2>/dev/null; then
    case $jobwright_as$jobwright_entry in *:*) ;; *) jobwright_as=$jobwright_as:0 ;; esac
    exec "$jobwright_tool" --skip-chdir --userspec="$jobwright_as" / "$@"
  fi
  jobwright_group=${jobwright_entry#*:}
  case $jobwright_as in *:"${jobwright_group%%:*}" | *:"${jobwright_entry%%:*}") ;; *:*) jobwright_entry= ;; esac
  if [ -z "$jobwright_entry" ]; then
    echo "jobwright: to run as $jobwright_as, add that user with that group, or install GNU coreutils" >&2
    exit 1
  fi
  exec "$(PATH=/usr/bin:/bin && command -v su)" -m -s /bin/sh -- "${jobwright_entry%%:*}" -c 'exec "$@"' sh "$@"
}
