#!/usr/bin/env bash
# Tests submit.sh on a one-node Slurm of its own, on loopback, which it starts and stops.
#
#   test.sh PULUC
#
# It needs root, and Debian's slurm-wlm and munge.
set -euo pipefail
program=$(realpath "$1")
submit=$(realpath "$(dirname "$0")/submit.sh")
work=$(mktemp -d)
chmod 755 "$work"
cd "$work"
daemons=()
finish() {
    local status=$?
    ((status == 0)) || tail -n 20 ./*.log ./*/logs/*.log >&2 || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
    exit "$status"
}
trap finish EXIT

# Tries a command every half second for a minute.
await() {
    for _ in $(seq 120); do
        "$@" && return
        sleep 0.5
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

node=$(hostname -s)
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=puluc-test
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket,cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0,max_array_tasks=2
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize=4
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
DefMemPerCPU=500
PartitionName=test Nodes=ALL Default=YES State=UP
CONF
mkdir state spool
(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munged.pid" --seed-file="$work/munged.seed" >munged.log 2>&1 &
daemons+=($!)
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D >slurmd.log 2>&1 &
daemons+=($!)

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
ends_as() { await queue_is_empty && scontrol show job "$1" | grep -q "JobState=$2"; }
await node_is_idle

flags=(--rule "8,8.1" --policies careful --games 10007 --per-game)
"$program" run "${flags[@]}" --quiet --out alone >/dev/null

# shellcheck disable=SC2016
printf '#!/bin/sh\ncase "$*" in *"--shard 2/3"*) exit 1 ;; esac\nexec "%s" "$@"\n' "$program" >failing
chmod +x failing
ends_as "$(PULUC=$work/failing "$submit" 3 run "${flags[@]}")" FAILED
grep "run/shard-2 holds no run" run/logs/merge.log
echo "A failed shard fails the merge, which names it."

ends_as "$(PULUC=$program "$submit" 3 run "${flags[@]}")" COMPLETED
diff -r alone run/merged
echo "Submitted again, the shards merge into the bytes of one machine."

flags+=(--seed 2 --title "House rules" --theme=print --size 400x300 --force)
"$program" run "${flags[@]}" --quiet --out other >/dev/null
ends_as "$(PULUC=$program "$submit" 7 run "${flags[@]}" --threads 1)" COMPLETED
diff -r other run/merged
echo "More shards than an array holds replace the run, and the merge has the flags for its charts."

flags=(--policies careful --games 100M --seed 3 --no-charts --memory 200MB)
"$program" run "${flags[@]}" --quiet --out long >/dev/null
merge=$(SBATCH_EXPORT=NONE PULUC=$program "$submit" 1 requeued "${flags[@]}" --force)
await test -e requeued/shard-1/unfinished/tallies-active.jsonl
shard=$(squeue --noheader --name=puluc-shard --format=%i)
scontrol requeue "$shard"
await scontrol update JobId="$shard" StartTime=now
ends_as "$merge" COMPLETED
grep "Going on from" requeued/logs/shard-1.log
diff -r long requeued/merged
echo "A requeued shard goes on from its saved games, in spite of --force and with no variable exported."
