# shellcheck shell=bash
# Grid Engine on Slurm's two nodes. Neither scheduler knows of the other's jobs.
export SGE_ROOT=/var/lib/gridengine SGE_CELL=default
# The installer put the building machine's name into the spool, and each start begins with job 1.
rm -rf /var/spool/gridengine/{spooldb,qmaster,execd}/* "$SGE_ROOT"/default/common/accounting
install -d -o sgeadmin /run/gridengine
echo head >"$SGE_ROOT/default/common/act_qmaster"
setpriv --reuid sgeadmin --regid sgeadmin --init-groups /usr/share/gridengine/scripts/init_cluster \
  "$SGE_ROOT" default /var/spool/gridengine/spooldb sgeadmin
/usr/lib/gridengine/sge_qmaster
until qconf -sh; do sleep 0.5; done

# configure OPTION [FILE]: qconf takes its input only from a file, whose name may matter.
configure() {
  local file=/run/gridengine/${2:-input}
  cat >"$file"
  qconf "$1" "$file"
}
# with KEY=VALUE...: those settings replaced in qconf's output.
with() {
  local setting script=
  for setting; do script+="s|^${setting%%=*} .*|${setting%%=*} ${setting#*=}|;"; done
  sed "$script"
}
export SGE_SINGLE_LINE=1
qconf -sconf | sed 1d | with mailer=/bin/true execd_params=ENABLE_ADDGRP_KILL=true load_report_time=0:0:5 \
  reporting_params='accounting=true reporting=false flush_time=00:00:02' | configure -Mconf global
qconf -ssconf | with schedule_interval=0:0:2 flush_submit_sec=1 flush_finish_sec=1 schedd_job_info=true \
  job_load_adjustments=NONE | configure -Msconf
{
  qconf -sc | with 'h_vmem=h_vmem MEMORY <= YES NO 0 0' 'mem_free=mf MEMORY <= YES YES 0 0'
  echo 'gpu gpu INT <= YES JOB 0 0'
  echo 'gpu_type gpu_type RESTRING == YES NO NONE 0'
  echo 'exclusive excl BOOL EXCL YES YES 0 1000'
} | configure -Mc

for rule in smp=\$pe_slots mpi=\$fill_up mpi-rr=\$round_robin mpi-1=1 mpi-2=2 mpi-4=4; do
  printf '%s\n' "pe_name ${rule%=*}" 'slots 999' 'user_lists NONE' 'xuser_lists NONE' 'start_proc_args NONE' \
    'stop_proc_args NONE' "allocation_rule ${rule#*=}" 'control_slaves TRUE' 'job_is_first_task FALSE' \
    'urgency_slots min' 'accounting_summary FALSE' 'qsort_args NONE' | configure -Ap
done
qconf -as head,amd1,nv1
qconf -ah amd1,nv1
# The nodes share their process numbers, so each marks its jobs' processes with other groups.
while read -r node gpus model groups; do
  printf '%s\n' "hostname $node" "complex_values slots=16,mem_free=32G,gpu=$gpus,gpu_type=$model,exclusive=true" \
    'load_scaling NONE' 'user_lists NONE' 'xuser_lists NONE' 'projects NONE' 'xprojects NONE' \
    'usage_scaling NONE' 'report_variables NONE' | configure -Ae
  echo "gid_range $groups" | configure -Aconf "$node"
done <<END
amd1 8 mi325x 65400-65449
nv1 2 v100 65450-65499
END
printf '%s\n' 'name myteam' 'oticket 0' 'fshare 0' 'acl NONE' 'xacl NONE' | configure -Aprj
prolog=/usr/local/lib/testbed/gridengine-prolog.sh
chmod 755 "$prolog"
for queue in all.q=INFINITY short.q=0:30:0; do
  qconf -sq | with "qname=${queue%=*}" 'hostlist=amd1 nv1' slots=16 'pe_list=smp mpi mpi-rr mpi-1 mpi-2 mpi-4' \
    load_thresholds=NONE "h_rt=${queue#*=}" notify=00:00:10 "prolog=sgeadmin@$prolog" | configure -Aq
done
# Jobs inherit the daemon's variables.
on_each_node env -i SGE_ROOT="$SGE_ROOT" PODMAN_IGNORE_CGROUPSV1_WARNING=1 /usr/lib/gridengine/sge_execd
