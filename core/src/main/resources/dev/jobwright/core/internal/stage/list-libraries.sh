# shellcheck shell=sh
# Ends a build stage. Notes the package of each library that the programs under "$@" link, and what cannot be linked
# even here. With /bin/sh, ldd always has two files, so that it names each.

touch /etc/ld.so.conf.d/image.conf
mkdir -p /var/lib/runtime-stage
cd /var/lib/runtime-stage || exit
find -H "$@" -type f \( -perm -u+x -o -name '*.so*' \) -exec ldd /bin/sh {} + >links 2>&1 || true
sed -n 's/^\s*//; /not found/p' links | sort -u >unresolved
sed -n 's/.* => \(\/.*\) (0x.*/\1/p' links | sort -u | while read -r library; do
  file=$(readlink -f "$library")
  for kept; do case $file in "$kept"/*) continue 2 ;; esac; done
  if command -v dpkg >/dev/null; then
    package=$(dpkg -S "$file" "${file#/usr}" 2>/dev/null | sed -n '/^diversion/d; s/[:,].*//p; q')
  else
    package=$(rpm -qf --queryformat '%{NAME}\n' "$file" | sed -n '/ /!p; q')
  fi
  [ -z "$package" ] || echo "$package $library"
done >packages
rm links
