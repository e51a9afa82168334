#!/usr/bin/env bash
#SBATCH --job-name=puluc-shard
# One shard. submit.sh passes SHARDS FOLDER, the number of shards in earlier arrays, and the flags of the run.
set -euo pipefail
shards=$1 folder=$2 earlier=$3
shift 3
shard=$((earlier + SLURM_ARRAY_TASK_ID))
exec "$PULUC" run --shard "$shard/$shards" --out "$folder/shard-$shard" "$@"
