#!/bin/sh
# Makes the data that is compiled into the program: the shipped networks, and then the margins of their faults.
# Both come out the same, byte for byte, on every machine. It takes about forty minutes on two cores.
set -eu
cd "$(dirname "$0")/.."

cargo run --release -- calibrate networks src/policy/expert/weights
# This builds the program again if the networks have changed.
cargo run --release -- calibrate margins src/study/margins/margins.csv
