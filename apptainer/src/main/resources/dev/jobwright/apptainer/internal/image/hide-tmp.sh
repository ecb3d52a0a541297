# shellcheck shell=sh
# The end of %setup. Apptainer mounts nothing at a path that a writable image lacks.

# Without these two, the machine's are not mounted during %post. Apptainer warns of that.
cd "${SINGULARITY_ROOTFS:?}" || exit
mv tmp .tmp
[ -L var ] || mv var/tmp .var-tmp
