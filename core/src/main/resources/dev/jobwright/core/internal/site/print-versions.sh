# shellcheck shell=bash
# Prints a line such as "podman version 5.4.2" for the shell and for each container engine that is installed.
# Apptainer also installs a "singularity", which calls itself apptainer.

echo "bash version $BASH_VERSION"
for engine in podman apptainer singularity; do
  "$engine" --version 2>/dev/null || true
done
