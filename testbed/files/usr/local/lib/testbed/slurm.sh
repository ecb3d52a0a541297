# shellcheck shell=bash
# Slurm with accounting, and its two nodes.
install -d -o munge /run/munge
install -d -o mysql /run/mysqld
rm -rf /var/spool/slurm
mkdir -p /var/spool/slurm/state /var/log/slurm
chmod 600 /etc/slurm/slurmdbd.conf

setpriv --reuid munge --regid munge --init-groups munged
mariadbd --user=mysql --bind-address=127.0.0.1 &
until mariadb -e 'DROP DATABASE IF EXISTS slurm_acct_db' 2>/dev/null; do sleep 0.5; done
# slurmdbd dies if it has to create its own database with this MariaDB client library.
mariadb -e "CREATE DATABASE slurm_acct_db; CREATE USER IF NOT EXISTS slurm@localhost;
  GRANT ALL ON slurm_acct_db.* TO slurm@localhost"
slurmdbd
until sacctmgr -i add cluster testbed 2>/dev/null; do sleep 0.5; done
sacctmgr -i add qos short
sacctmgr -i add account myteam
sacctmgr -i add user tester account=myteam qos=normal,short defaultqos=normal
slurmctld
for node in amd1 nv1; do
  unshare --uts --net --ipc --mount --propagation slave bash -eux /usr/local/lib/testbed/node.sh "$node"
done
