#!/usr/bin/env bash
#SBATCH --job-name=puluc-merge
# The merge. submit.sh passes SHARDS FOLDER and the flags of the merge.
set -euo pipefail
shards=$1 folder=$2
shift 2
folders=()
for ((shard = 1; shard <= shards; shard++)); do folders+=("$folder/shard-$shard"); done
# With --per-game the merge holds a file open for each shard, and the usual limit is 1,024.
ulimit -S -n "$(ulimit -H -n)" 2>/dev/null || true
exec "$PULUC" merge --out "$folder/merged" "$@" "${folders[@]}"
