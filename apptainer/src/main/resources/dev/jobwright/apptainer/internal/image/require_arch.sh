# shellcheck shell=sh
# Under emulation, uname names the machine that is emulated.

# require_arch ARCH MACHINE...
require_arch() {
  case " $* " in *" $(uname -m) "*) return ;; esac
  echo "jobwright: this image is for $1, not for $(uname -m); build with --arch $1" >&2
  exit 1
}
