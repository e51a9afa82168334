#!/usr/bin/env bash
#SBATCH --job-name=puluc-shard
# One shard. submit.sh passes SHARDS FOLDER and the flags of the run.
set -euo pipefail
shards=$1 folder=$2
shift 2
exec "$PULUC" run "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$folder/shard-$SLURM_ARRAY_TASK_ID"
