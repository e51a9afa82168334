#!/usr/bin/env bash
# Regenerates the tables and charts in results/ from the experiment files in scripts/study/.
# Give puluc, bannerlord, buffa or page to regenerate only that part.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --quiet
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
new=$work/results
mkdir -p "$new/charts"
export PULUC_CACHE=${PULUC_CACHE:-$work/cache}

puluc() { "${CARGO_TARGET_DIR:-target}/release/puluc" "$@"; }

# play NAME TABLE...: plays scripts/study/NAME.toml, and keeps those of its tables.
play() {
    local name=$1 table
    puluc run "scripts/study/$name.toml" --out "$work/$name" >/dev/null
    for table in "${@:2}"; do cp "$work/$name/$table.csv" "$new/$name-$table.csv"; done
}

# keep NAME CHART NEW_NAME: keeps one chart, with its numbers.
keep() { for kind in svg png csv; do cp "$work/$1/charts/$2.$kind" "$new/charts/$3.$kind"; done; }

# draw NAME CHART NEW_NAME FLAG...: the same for a chart that the run does not draw unasked.
draw() {
    for kind in svg png; do puluc chart "$work/$1" "$2" "${@:4}" --out "$work/$3/charts/$3.$kind" >/dev/null; done
    keep "$3" "$3" "$3"
}

# design NAME FLAG...: searches for a game, and keeps the table and the chart.
design() {
    puluc design "${@:2}" --out "$work/$1/charts" >/dev/null
    cp "$work/$1/charts/design.csv" "$new/$1.csv"
    keep "$1" variants "$1"
}

# openings NAME PIECES TRACK FLAG...: the advice for turns 1 and 3. Each side can only enter on its first turn, so the
# first choice comes on turn 3, unless turn 2 was a capture.
openings() {
    local name=$1 waiting=$(($2 - 1)) own enemy position
    puluc advise "${@:4}" --quiet --format csv >"$new/$name-turn-1.csv"
    for own in {1..5}; do
        for enemy in {1..5}; do
            ((own + enemy == $3 + 1)) && continue
            position="0x$waiting $own | 0x$waiting $enemy"
            puluc advise "$position" "${@:4}" --quiet --format csv | sed "1s/^/before,/; 2,\$s/^/$position,/"
        done
    done | awk 'NR == 1 || !/^before/' >"$new/$name-turn-3.csv"
}

part_puluc() {
    play tracks summary comparisons
    keep tracks turns-mean-by-track length-by-track
    draw tracks difference-in-turns-mean-by-max-move max-move-by-track
    play pieces summary comparisons
    play careful-boards summary comparisons
    play standard summary
    play skill matchups
    play drama summary comparisons drama
    draw drama throws-mean-by-preset sapper-throws --where preset=modern,sapper
    play ladder matchups
    keep ladder matchups ladder
    play mcts matchups
    play sticks summary comparisons
    play house-rules summary matchups
    play handicaps matchups

    design ten-minutes --track 5..15 --pieces 3..6 --rule 8,8.1 --want minutes=9..11 --want first=48..52
    design fair-handicaps --players expert,novice --rule 8,8.1 --handicap 0..4 --want upset=40..60

    puluc solve --rule 8,8.1,8.1-instant --max-move off,on --format csv >"$new/best-play.csv"
    puluc solve --pieces 1 --track 5..25 --rule 8,8.1 --format csv >"$new/one-piece.csv"
    puluc solve --face-up 0.6 --format csv >"$new/best-play-uneven-sticks.csv"
    puluc coach --format csv >"$new/rules-of-thumb.csv"
    puluc claims --games 1M --out "$work/claims" >/dev/null
    cp "$work/claims/claims.csv" "$new"
    keep claims claim-2 claim-2

    openings opening 5 9
    puluc advise "0x4 2 | 0x4 2" --quiet --out "$work/opening/charts" >/dev/null
    keep opening position opening
}

part_bannerlord() {
    local chains searchers=expectimax:2,expectimax:3
    play bannerlord summary matchups
    puluc solve --preset bannerlord --pieces 3 --policies expert,optimal --format csv >"$new/bannerlord-three-pieces.csv"
    openings bannerlord-opening 6 11 --preset bannerlord --playouts 2000
    puluc coach --preset bannerlord --against expert --format csv >"$new/bannerlord-rules-of-thumb.csv"
    chains=$(tail -n +2 "$new/bannerlord-rules-of-thumb.csv" | cut -d, -f2 | paste -sd,)
    puluc run --preset bannerlord --policies "$chains,expert,$searchers" --games 5000 --no-charts --out "$work/searchers" >/dev/null
    cp "$work/searchers/matchups.csv" "$new/bannerlord-searchers.csv"
}

part_buffa() {
    local name table network networks=(scripts/study/networks/seed-{2,3}.bin)
    play buffa summary comparisons detail
    play buffa-expert summary comparisons matchups detail
    play buffa-bearing-off summary
    for network in "${networks[@]}"; do
        for name in buffa-expert buffa-bearing-off; do
            puluc run "scripts/study/$name.toml" --experts "$network" --no-charts --force --out "$work/$name" >/dev/null
            for table in summary matchups detail; do
                [[ -f $new/$name-$table.csv ]] || continue
                cp "$work/$name/$table.csv" "$new/$name-$(basename "$network" .bin)-$table.csv"
            done
        done
    done
    puluc calibrate match --game buffa "${networks[@]}" >"$new/buffa-networks.csv"
    puluc solve --game buffa --track 12 --pieces 1..3 --max-move on,off,optional --table-only --format csv >"$new/buffa-best-play.csv"
    puluc solve --game buffa --track 12 --pieces 2 --max-move on,off,optional --policies optimal,random --format csv >"$new/buffa-two-pieces.csv"
}

part_page() {
    puluc play scripts/study/page.toml --out "$work/play.html" >/dev/null
    cp "$work/play.html" "$new"
}

if (($#)); then
    "part_$1"
else
    part_puluc
    part_bannerlord
    part_buffa
    part_page
    rm -rf results/charts results/*.csv
fi
mkdir -p results
cp -r "$new"/. results
echo "results/ is up to date after $SECONDS seconds."
