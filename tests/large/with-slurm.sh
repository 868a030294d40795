#!/usr/bin/env bash
# Usage: with-slurm.sh FOLDER COMMAND...
# Runs the command beside a one-node Slurm, whose state and logs are in FOLDER.
# Exits with 77, and the reason as its last line, if Slurm cannot start.
set -eu
PATH=$PATH:/usr/sbin

cannot_start() {
    echo "$1"
    exit 77
}

# The network namespace has only loopback, so nobody else can reach the daemons, and they need no
# authentication. The process namespace ends them and their jobs with this script.
if [ "$1" != --isolated ]; then
    for program in slurmctld slurmd sbatch ip; do
        command -v $program >/dev/null || cannot_start "$program is not installed"
    done
    isolate=(unshare --net --uts --pid --mount-proc --kill-child)
    [ "$(id -u)" -eq 0 ] || isolate+=(--map-current-user --keep-caps)
    reason=$("${isolate[@]}" true 2>&1) || cannot_start "no private network: $reason"
    exec "${isolate[@]}" "$0" --isolated "$@"
fi

folder=$2
shift 2
hostname localhost
ip link set lo up
# Slurm resolves no address at all on a host whose only one is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

unset "${!SLURM_@}" "${!SBATCH_@}"
export SLURM_CONF=$folder/slurm.conf
mkdir -p "$folder/state" "$folder/spool"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/none
CredType=cred/none
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
# The node claims enough processors for the jobs, whatever the machine has.
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=32
PartitionName=test Nodes=localhost Default=YES
END

slurmctld -D >"$folder/slurmctld.out" 2>&1 &
slurmd -D >"$folder/slurmd.out" 2>&1 &
until [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; do
    if [ "$(jobs -pr | wc -l)" -lt 2 ] || [ $SECONDS -gt 60 ]; then
        cannot_start "the node did not come up: $(grep -hE 'fatal|error' "$folder"/*.out | tail -n 1)"
    fi
    sleep 0.2
done
"$@"
