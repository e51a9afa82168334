#!/usr/bin/env bash
# Holds the expert against best play and the searchers at full size, and prints its figures.
# Words after the script's name choose among the checks; VARIANTS_SEED draws other random variants.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo test --release --test suite -- --ignored --nocapture --test-threads 1 "${@:-expert_strength}"
