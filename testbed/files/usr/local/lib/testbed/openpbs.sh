# shellcheck shell=bash
# The OpenPBS in /opt/pbs, on Slurm's two nodes, with job history off as by default.
rm -rf /var/spool/pbs /var/spool/pbs-* /etc/pbs.conf
install -d -o postgres /run/postgresql
/opt/pbs/libexec/pbs_postinstall
chmod 4755 /opt/pbs/sbin/pbs_{iff,rcp}
ln -sf /opt/pbs/bin/{pbs*,q*,tracejob} /usr/local/bin/
# shellcheck disable=SC2016 # PBS's own words
printf '%s\n' '$clienthost head' '$usecp *:/ /' '$min_check_poll 1' '$max_check_poll 2' >/var/spool/pbs/mom_priv/config
echo PODMAN_IGNORE_CGROUPSV1_WARNING=1 >>/var/spool/pbs/pbs_environment
for node in amd1 nv1; do cp -a /var/spool/pbs "/var/spool/pbs-$node"; done
/etc/init.d/pbs start
# shellcheck disable=SC2016 # the node's shell expands it
on_each_node bash -ec 'mount --bind "/var/spool/pbs-$HOSTNAME" /var/spool/pbs; /opt/pbs/sbin/pbs_mom'

qmgr <<END
create resource ngpus type=long, flag=nh
create resource gpu_type type=string, flag=h
create node amd1 resources_available.ncpus=16, resources_available.mem=32gb
create node nv1 resources_available.ncpus=16, resources_available.mem=32gb
set node amd1 resources_available.ngpus=8, resources_available.gpu_type=mi325x
set node nv1 resources_available.ngpus=2, resources_available.gpu_type=v100
create queue short queue_type=execution, enabled=true, started=true, resources_max.walltime=00:30:00
create hook gpus event=execjob_launch
import hook gpus application/x-python default /usr/local/lib/testbed/openpbs-gpus.py
set server flatuid=true, scheduler_iteration=5
END
sed -i 's/^resources: "/&ngpus, gpu_type, /' /var/spool/pbs/sched_priv/sched_config
kill -HUP "$(</var/spool/pbs/sched_priv/sched.lock)"
until [[ $(pbsnodes -a | grep -c 'state = free') == 2 ]]; do sleep 0.5; done
