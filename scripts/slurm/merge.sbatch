#!/usr/bin/env bash
#SBATCH --job-name=puluc-merge
# The merge. submit.sh passes SHARDS FOLDER.
set -euo pipefail
folders=()
for ((shard = 1; shard <= $1; shard++)); do folders+=("$2/shard-$shard"); done
exec "$PULUC" merge "${folders[@]}" --threads "${SLURM_CPUS_PER_TASK:-1}" --out "$2/merged"
