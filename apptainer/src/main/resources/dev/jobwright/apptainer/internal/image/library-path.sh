# shellcheck shell=sh
# Apptainer has added a directory of its own, and does so again in each container.

LD_LIBRARY_PATH=${LD_LIBRARY_PATH%/.singularity.d/libs}
LD_LIBRARY_PATH=${LD_LIBRARY_PATH%:}
