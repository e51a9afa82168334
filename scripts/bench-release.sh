#!/usr/bin/env bash
# Times the standard game beside the build of an earlier commit, which by default is that of release 0.1.0.
set -euo pipefail
cd "$(dirname "$0")/.."
commit=$(git rev-parse --short "${1:-8d03614}")
folder=$PWD/target/baseline-$commit

mkdir -p "$folder"
git archive "$commit" | tar --extract --directory "$folder"
cargo build --release --locked --manifest-path "$folder/Cargo.toml" --target-dir "$folder/target"
PULUC_BASELINE=$folder/target/release/puluc cargo bench -- baseline
