# shellcheck shell=bash
# Torque and Grid Engine have commands of the same names, and would misread a script or an option.
# PBS answers "pbs_version = ...". No server is asked. Status 126 tells a client not to try again.

case $(qstat --version 2>&1 </dev/null) in
  [Vv]ersion:*)
    echo 'this host runs Torque, which is not supported: pbs means PBS Professional or OpenPBS' >&2
    exit 126
    ;;
  [SUOA]GE\ * | GE\ * | OGS/GE\ * | [OG]CS\ *)
    echo 'this host runs Grid Engine: choose the scheduler gridengine instead of pbs' >&2
    exit 126
    ;;
esac
