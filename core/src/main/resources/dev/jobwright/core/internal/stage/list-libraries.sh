# shellcheck shell=sh
# Ends a build stage. Leaves notes on the paths in "$@" for its runtime stage:
#   unresolved  what cannot be linked even here. With /bin/sh, ldd always has two files, so that it names each.
#   required    the interpreters of scripts, and the links that may lead out of those paths.
#   packages    the package of each of those, of each linked library, and of each module that pip's environment sees.
#   owners      of the directories, since builders give the top of a copy, and all above it, to root.

touch /etc/ld.so.conf.d/image.conf
mkdir -p /var/lib/runtime-stage
cd /var/lib/runtime-stage || exit
find -H "$@" -type f \( -perm -u+x -o -name '*.so*' \) -exec ldd /bin/sh {} + >links 2>&1 || true
sed -n 's/^\s*//; /not found/p' links | sort -u >unresolved
find -H "$@" -type l ! -xtype l \( -lname '/*' -o -lname '../*' \) >required
find -H "$@" -type f -perm -u+x -exec grep -Ihnm1 '^#!' {} + |
  sed -nE 's/^1:#! *(\S*env +(-S +)?)?(\S+).*/\3/p' |
  sort -u | while read -r name; do command -v "$name" || true; done | sed -n '/^\//p' >>required
{
  sed -n 's/.* => \(\/.*\) (0x.*/\1/p' links
  cat required
  cat /usr/local/venv/lib/*/site-packages/base.pth 2>/dev/null |
    xargs -I{} find {} -mindepth 1 -maxdepth 1 2>/dev/null
} | sort -u | while read -r needed; do
  file=$(readlink -f "$needed")
  for kept; do case $file in "$kept" | "$kept"/*) continue 2 ;; esac; done
  if command -v dpkg >/dev/null; then
    package=$(dpkg -S "$needed" "$file" "${file#/usr}" 2>/dev/null | sed -n '/^diversion/d; s/[:,].*//p; q')
  else
    package=$(rpm -qf --queryformat '%{NAME}\n' "$file" | sed -n '/ /!p; q')
  fi
  [ -z "$package" ] || echo "${package%-minimal} $needed"
done >packages
for path; do
  while [ -n "$path" ]; do
    [ ! -d "$path" ] || stat -L -c '%u:%g %a %n' "$path"
    path=${path%/*}
  done
done >owners
rm links
