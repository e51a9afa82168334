#!/usr/bin/env bash
# Makes the data that is compiled into the program: the shipped networks, and then the margins of their faults.
# All of it comes out the same, byte for byte, on every machine. Give puluc, buffa or margins to make only that part.
# Each part takes up to an hour on two cores. Buffa's training can be stopped, and goes on where it was.
set -euo pipefail
cd "$(dirname "$0")/.."
weights=src/policy/expert/weights
others=scripts/study/networks

# This builds the program again if the networks have changed.
calibrate() { cargo run --release -- calibrate "$@"; }

part_puluc() {
    calibrate networks $weights
    calibrate networks $weights --only bannerlord
}

part_buffa() {
    calibrate buffa $weights/buffa.bin
    for seed in 2 3; do calibrate buffa $others/seed-$seed.bin --seed $seed --lessons 5; done
    calibrate buffa target/challenger.bin --challenger --lessons 9
    calibrate match --game buffa target/challenger.bin --games 250
}

part_margins() { calibrate margins src/study/margins/margins.csv --others $others/*.bin; }

if (($#)); then
    "part_$1"
else
    part_puluc
    part_buffa
    part_margins
fi
