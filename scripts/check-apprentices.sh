#!/usr/bin/env bash
# Holds the apprentices of `puluc design` against the experts, and prints each error as a share of its allowance.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo test --lib -- --ignored --nocapture apprentices_stay_within
