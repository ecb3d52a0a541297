# shellcheck shell=sh
# Ends a runtime stage. Fails if a program under "$@" cannot be linked or started. The node supplies NVIDIA's driver. A plug-in
# may rely on the program that loads it, and conda and pip bring programs that nobody asked for, such as one for X11. So
# those may lack what they lacked in the build stage.

for tool in ldd find; do
  command -v $tool >/dev/null || { echo "runtime: the base lacks $tool" >&2; exit 1; }
done
find -H "$@" -type f \( -perm -u+x -o -name '*.so*' \) -exec ldd /bin/sh {} + 2>&1 | {
  status=0
  while read -r line; do
    case $line in
      libcuda.so* | libnvidia-*) ;;
      *'not found'*)
        case $file in
          *.so | *.so.* | /usr/local/conda/* | */site-packages/*)
            grep -qxF -e "$line" /var/lib/runtime-stage/unresolved && continue ;;
        esac
        echo "runtime: $file cannot be linked: $line" >&2
        status=1 ;;
      /*:) file=${line%:} ;;
    esac
  done
  while read -r file; do
    [ -e "$file" ] || { echo "runtime: $file is a missing interpreter, or a link to nothing" >&2; status=1; }
  done </var/lib/runtime-stage/required
  [ $status = 0 ] || echo 'runtime: add its directory to keep, or its package to steps, or take a newer base' >&2
  exit $status
}
