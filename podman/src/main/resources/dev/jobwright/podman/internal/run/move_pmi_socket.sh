# shellcheck shell=bash

# Podman passes descriptors on from 3 upwards, and the launcher's has any number.
move_pmi_socket() {
  exec 3<&"${PMI_FD:?the launcher gave this task no PMI socket}"
  export PMI_FD=3
}
