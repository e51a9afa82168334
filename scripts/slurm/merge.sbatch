#!/usr/bin/env bash
#SBATCH --job-name=puluc-merge
# The merge. submit.sh passes the program, SHARDS FOLDER and the flags of the merge.
set -euo pipefail
puluc=$1 shards=$2 folder=$3
shift 3
folders=()
for ((shard = 1; shard <= shards; shard++)); do folders+=("$folder/shard-$shard"); done
# With --per-game the merge holds a file open for each shard, and the usual limit is 1,024.
ulimit -S -n "$(ulimit -H -n)" 2>/dev/null || true
exec "$puluc" merge --out "$folder/merged" "$@" "${folders[@]}"
