# shellcheck shell=sh
# Apptainer mounts the node's GPU libraries in /.singularity.d/libs. Set-up or the job's own
# variables may have dropped that directory from the library path.

case ":$LD_LIBRARY_PATH:" in
  *:/.singularity.d/libs:*) ;;
  *) export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}/.singularity.d/libs" ;;
esac
