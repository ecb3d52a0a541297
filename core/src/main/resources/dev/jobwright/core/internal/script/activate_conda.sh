# shellcheck shell=sh
# conda's own shell code is not written for "set -e", so only its last status counts.

activate_conda() { # ENVIRONMENT
  conda_base=$("${CONDA_EXE:-conda}" info --base) ||
    { echo "Cannot run conda. Set CONDA_EXE to its path, or load it earlier in the set-up." >&2; exit 1; }
  # shellcheck source=/dev/null
  . "$conda_base/etc/profile.d/conda.sh" && conda activate "$1" || exit
  # conda gives it the place of the environment that was active, which may be behind a module.
  [ -z "${CONDA_PREFIX-}" ] || [ "${PATH%%:*}" = "$CONDA_PREFIX/bin" ] || PATH=$CONDA_PREFIX/bin:$PATH
}
