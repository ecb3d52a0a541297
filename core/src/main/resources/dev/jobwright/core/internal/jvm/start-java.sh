# shellcheck shell=sh disable=SC3045
# Its arguments are NAME=VALUE settings, then --, then the JVM's options, the main class and its
# arguments. start-java.ftl prints it in single quotes with echo, so it has no such quote and no
# backslash. Its variables begin with jw_, since the job may have exported those with plain names.
# A JVM passes over a missing jar in silence, and in the C locale it garbles all text but ASCII.
# Some schedulers limit the address space, of which a JVM by default reserves gigabytes beside its heap.

fail() { echo "jobwright: $2 on $(uname -n); $3" >&2; exit "$1"; }
jw_java="" jw_path="" jw_memory="" jw_cpus="" jw_shares=0 jw_release=0
while [ "$1" != -- ]; do
  case $1 in
    java=*) jw_java=${1#*=} ;;
    memory=*) jw_memory=${1#*=} ;;
    shares=?*) jw_shares=$((jw_shares + ${1#*=})) ;;
    cpus=*) jw_cpus=${1#*=} ;;
    release=*) jw_release=${1#*=} ;;
    entry=*) jw_path=$jw_path:${1#*=} ;;
    jars=*) jw_jars=${1#*=} ;;
    jar=*) jw_path=$jw_path:$jw_jars/${1#*=}
      [ -r "${jw_path##*:}" ] || fail 1 "${jw_path##*:} is missing" "submit from a directory that nodes share" ;;
  esac
  shift
done
shift
if [ -z "$jw_java" ]; then
  jw_java=${JAVA_HOME:+$JAVA_HOME/bin/java}
  [ -x "$jw_java" ] || jw_java=java
fi
command -v "$jw_java" >/dev/null ||
  fail 127 "$jw_java is not found" "load Java in setup, set JAVA_HOME, or give java.executable"
if [ "$jw_release" != 0 ]; then
  jw_found=$(unset JDK_JAVA_OPTIONS; "$jw_java" -fullversion 2>&1 </dev/null)
  jw_found=${jw_found##*version ?}; jw_found=${jw_found#1.}; jw_found=${jw_found%%[!0-9]*}
  [ "${jw_found:-$jw_release}" -ge "$jw_release" ] ||
    fail 1 "the step needs Java $jw_release, but $jw_java is $jw_found" "load a newer one in setup"
fi
case $(locale charmap 2>/dev/null || echo "${LC_ALL:-${LC_CTYPE:-${LANG:-C}}}") in
  ANSI_X3.4-1968 | C | POSIX) export LC_ALL=C.UTF-8 ;;
esac
jw_own=" ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} "
case $jw_own in *" -Xmx"* | *" -XX:MaxHeapSize="* | *" -XX:MaxRAM"*) jw_memory="" ;; esac
case $jw_own in *" -XX:ActiveProcessorCount="*) jw_cpus="" ;; esac
[ -z "$jw_cpus" ] || set -- "-XX:ActiveProcessorCount=$jw_cpus" "$@"
[ "$jw_shares" != 0 ] || jw_shares=1
jw_space=$(ulimit -v 2>/dev/null)
case $jw_space in "" | *[!0-9]*) jw_space=0 ;; *) export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}" ;; esac
[ "$jw_space" = 0 ] || [ "$jw_space" -ge 8388608 ] ||
  set -- -XX:CompressedClassSpaceSize=128m -XX:ReservedCodeCacheSize=64m "$@"
if [ "$jw_memory" = all ]; then
  set -- "-XX:MaxRAMPercentage=$((75 / jw_shares)).$((750 / jw_shares % 10))" "$@"
elif [ -n "$jw_memory" ]; then
  jw_memory=$((jw_memory / jw_shares))
  jw_memory=$((jw_memory > 512 ? jw_memory * 3 / 4 : jw_memory > 256 ? jw_memory - 128 : jw_memory / 2))
  jw_space=$((jw_space / 1024 - 768))
  set -- "-Xmx$((jw_space > 0 && jw_space < jw_memory ? jw_space : jw_memory))m" "$@"
fi
[ -z "$jw_path" ] || set -- -cp "${jw_path#:}" "$@"
exec "$jw_java" "$@"
