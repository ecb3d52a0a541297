# shellcheck shell=bash
# An HTCondor pool, all of it on the login node.
install -d -o condor /run/condor /run/lock/condor /var/spool/condor-far
rm -f /var/spool/condor{,-far}/job_queue.log
chmod 755 /usr/local/bin/{list-gpus,nvidia-smi}
condor_master
