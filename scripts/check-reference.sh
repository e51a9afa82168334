#!/usr/bin/env bash
# Checks the reference rows that are too slow for `cargo test`: the standard game, and simulated best play.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo test --test suite -- --ignored reference
