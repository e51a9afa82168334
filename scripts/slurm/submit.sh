#!/usr/bin/env bash
# Submits a run to Slurm as arrays of shards, with a merge that waits for them.
#
#   submit.sh SHARDS FOLDER [flags of 'puluc run']...
#
# The whole run ends up in FOLDER/merged, and the logs in FOLDER/logs. The same command resumes it.
# PULUC names the program, and CPUS the cores for each job (by default --threads, or 1).
# SBATCH_PARTITION and its kin work as usual.
# It prints the job number of the merge.
set -euo pipefail

if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
    exit 2
fi
shards=$1 folder=$2
shift 2
here=$(dirname "$0")
PULUC=$(command -v "${PULUC:-puluc}") || { echo "puluc is not on the PATH: install it, or set PULUC" >&2; exit 2; }
# The jobs are told all that they need in their arguments, since SBATCH_EXPORT=NONE leaves them no variable of ours.
[[ $PULUC == /* ]] || PULUC=$PWD/$PULUC

# A mistake in the flags is better found now than in the queue.
"$PULUC" run --shard "1/$shards" --out "$folder/shard-1" --dry-run "$@" >&2

# The shards get every flag, and the merge those that it takes too. Every job gets --threads, once.
threads=${CPUS:-1}
replaces=no
memory=
cache=${PULUC_CACHE:-}
run_flags=()
merge_flags=()
while (($#)); do
    case $1 in
    --threads)
        threads=$2
        shift
        ;;
    --threads=*)
        threads=${1#*=}
        ;;
    --force)
        replaces=yes
        merge_flags+=("$1")
        ;;
    --title | --theme | --size | --format | --memory | --cache | --cache-limit)
        [[ $1 != --memory ]] || memory=$2
        [[ $1 != --cache ]] || cache=
        run_flags+=("$1" "$2")
        merge_flags+=("$1" "$2")
        shift
        ;;
    --title=* | --theme=* | --size=* | --format=* | --memory=* | --cache=* | --cache-limit=* | \
        --no-charts | --quiet | -q)
        [[ $1 != --memory=* ]] || memory=${1#*=}
        [[ $1 != --cache=* ]] || cache=
        run_flags+=("$1")
        merge_flags+=("$1")
        ;;
    *)
        run_flags+=("$1")
        ;;
    esac
    shift
done
shared_flags=(--threads "$threads")
[[ -z $cache ]] || shared_flags+=(--cache "$cache")
# Before version 4.4, bash takes an empty array for an unset one.
run_flags=("${shared_flags[@]}" ${run_flags[@]+"${run_flags[@]}"})
merge_flags=("${shared_flags[@]}" ${merge_flags[@]+"${merge_flags[@]}"})

requests=(--cpus-per-task="${CPUS:-$threads}")
if [[ -n $memory && -z ${SBATCH_MEM_PER_NODE:-}${SBATCH_MEM_PER_CPU:-} ]]; then
    # --memory limits a solve, and the rest of the program needs a little more.
    size=$(tr -d ' ' <<<"$memory" | tr '[:lower:]' '[:upper:]' | sed 's/B$//; s/I$/i/')
    requests+=(--mem="$(($(numfmt --from=auto "$size") / 1048576 + 300))M")
fi

# The tasks of an array are numbered below MaxArraySize, which is 1,001 unless the site has changed it. The site may
# also limit their number, with max_array_tasks.
config=$(scontrol show config 2>/dev/null) || true
max_array_size=$(awk '$1 == "MaxArraySize" { print $3 }' <<<"$config")
max_tasks=$((${max_array_size:-1001} - 1))
if [[ $config =~ max_array_tasks=([0-9]+) ]] && ((BASH_REMATCH[1] < max_tasks)); then
    max_tasks=${BASH_REMATCH[1]}
fi
if ((max_tasks < 1)); then
    echo "this Slurm allows no job arrays: ask for a larger MaxArraySize, or submit each --shard yourself" >&2
    exit 2
fi

mkdir -p "$folder/logs"
submit() { sbatch --parsable "${requests[@]}" --open-mode=append "$@" | cut -d ';' -f 1; }
# With afterok, a failed shard would leave the merge pending for ever. This way it runs, and names the shard.
dependency=afterany
for ((earlier = 0; earlier < shards; earlier += max_tasks)); do
    tasks=$((shards - earlier < max_tasks ? shards - earlier : max_tasks))
    log=shard-%a.log
    ((earlier == 0)) || log=shard-$earlier+%a.log
    array=$(submit --array="1-$tasks" --output="$folder/logs/$log" \
        "$here/shard.sbatch" "$PULUC" "$shards" "$folder" "$earlier" "$replaces" "${run_flags[@]}")
    dependency+=:$array
done
submit --dependency="$dependency" --output="$folder/logs/merge.log" \
    "$here/merge.sbatch" "$PULUC" "$shards" "$folder" "${merge_flags[@]}"
