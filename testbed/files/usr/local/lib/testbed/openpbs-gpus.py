# Tells a job of its GPUs, as PBS's cgroup hook does. Jobs may share them here, so each gets the first.
import re

import pbs

event = pbs.event()
node = pbs.get_local_nodename()
count = sum(int(gpus) for gpus in re.findall(node + r":[^)]*?ngpus=(\d+)", str(event.job.exec_vnode)))
if count:
    variable = "ROCR_VISIBLE_DEVICES" if node == "amd1" else "CUDA_VISIBLE_DEVICES"
    event.env[variable] = "\\,".join(str(gpu) for gpu in range(count))
