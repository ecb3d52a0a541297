# shellcheck shell=sh
# A trapped signal ends "wait" early, with a status that is not the step's. The trap sets
# "signalled", and then this waits again.

wait_for_step() {
  while signalled=; wait "$1"; waited=$?; [ -n "$signalled" ]; do :; done
  return "$waited"
}
