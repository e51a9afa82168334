#!/usr/bin/env bash
#SBATCH --job-name=puluc-shard
# One shard. submit.sh passes the program, SHARDS FOLDER, the number of shards in earlier arrays, whether to replace
# what the folder holds, and the flags of the run.
set -euo pipefail
puluc=$1 shards=$2 folder=$3 earlier=$4 replaces=$5
shift 5
shard=$((earlier + SLURM_ARRAY_TASK_ID))
run=("$puluc" run --shard "$shard/$shards" --out "$folder/shard-$shard" "$@")
if [[ $replaces == yes ]]; then
    # A requeued job starts here again. If the folder has this run by now, it goes on from the games saved there.
    ((${SLURM_RESTART_COUNT:-0} > 0)) && "${run[@]}" --dry-run >/dev/null 2>&1 || run+=(--force)
fi
exec "${run[@]}"
