# shellcheck shell=sh
# Like the setup.sh of an LCG view, this forgets what was on the library path.
export LD_LIBRARY_PATH=/opt/view/lib
