#!/bin/bash
# Tells a job of its GPUs, as a site's prolog does. Jobs may share them here, so each gets the first.
[[ $(qstat -j "$JOB_ID") =~ resource_list:[^$'\n']*[\ ,]gpu=([1-9]) ]] || exit 0
variable=CUDA_VISIBLE_DEVICES
[[ $HOSTNAME != amd1 ]] || variable=ROCR_VISIBLE_DEVICES
echo "$variable=$(seq -s , 0 $((BASH_REMATCH[1] - 1)))" >>"$SGE_JOB_SPOOL_DIR/environment"
