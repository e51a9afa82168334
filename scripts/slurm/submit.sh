#!/usr/bin/env bash
# Submits a run to Slurm as an array of shards, with a merge that waits for them.
#
#   submit.sh SHARDS FOLDER [flags of 'puluc run']...
#
# The whole run ends up in FOLDER/merged, and the logs in FOLDER/logs. The same command resumes it.
# PULUC names the program and CPUS the cores for each job; SBATCH_PARTITION and its kin work as usual.
# It prints the job number of the merge.
set -euo pipefail

if (($# < 2)); then
    sed -n '2,/^set /s/^# \?//p' "$0" >&2
    exit 2
fi
shards=$1 folder=$2
shift 2
here=$(dirname "$0")
PULUC=$(command -v "${PULUC:-puluc}") || { echo "puluc is not on the PATH: install it, or set PULUC" >&2; exit 2; }
export PULUC

# A mistake in the flags is better found now than in the queue.
"$PULUC" run "$@" --shard "1/$shards" --out "$folder/shard-1" --dry-run >&2
mkdir -p "$folder/logs"

submit() { sbatch --parsable --cpus-per-task="${CPUS:-1}" "$@" | cut -d ';' -f 1; }
array=$(submit --array="1-$shards" --output="$folder/logs/shard-%a.log" "$here/shard.sbatch" "$shards" "$folder" "$@")
# With afterok, a failed shard would leave the merge pending for ever. This way it runs, and names the shard.
submit --dependency="afterany:$array" --output="$folder/logs/merge.log" "$here/merge.sbatch" "$shards" "$folder"
