#!/usr/bin/env bash
# Checks that the library without its features needs no operating system, and that the whole crate compiles for
# Windows and macOS.
set -euo pipefail
cd "$(dirname "$0")/.."
wasm=wasm32-unknown-unknown
desktops=(x86_64-pc-windows-msvc aarch64-apple-darwin)

# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh
use_targets "$wasm" "${desktops[@]}"

cargo rustc --lib --no-default-features --profile check -- --deny warnings
tree=$(cargo tree --no-default-features --edges normal --target all --prefix none)
if grep -E '^(clap|indicatif|plotters|resvg|sysinfo|ctrlc|directories) ' <<<"$tree"; then
    echo "These crates belong behind a feature." >&2
    exit 1
fi

cargo check --lib --no-default-features --target "$wasm"
for target in "${desktops[@]}"; do cargo check --all-targets --target "$target"; done
