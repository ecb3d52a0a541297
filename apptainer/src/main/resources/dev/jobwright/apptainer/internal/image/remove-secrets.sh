# shellcheck shell=sh
# The end of %post. A mount point that cannot be removed stays as an empty file.

for jobwright_secret in /.jobwright-secrets/*; do
  command -p umount "$jobwright_secret" 2>/dev/null || :
  command -p unlink "$jobwright_secret" 2>/dev/null || :
done
command -p rmdir /.jobwright-secrets 2>/dev/null || :
