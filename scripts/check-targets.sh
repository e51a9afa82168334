#!/usr/bin/env bash
# Checks that the library without its features needs no operating system, and that the whole crate compiles for
# Windows and macOS. The targets come from rustup or, where it cannot fetch them, from conda-forge through micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
wasm=wasm32-unknown-unknown
desktops=(x86_64-pc-windows-msvc aarch64-apple-darwin)

cargo check --lib --no-default-features
tree=$(cargo tree --no-default-features --edges normal --target all --prefix none)
if grep -E '^(clap|indicatif|plotters|resvg|sysinfo|ctrlc|directories) ' <<<"$tree"; then
    echo "These crates belong behind a feature." >&2
    exit 1
fi

if ! rustup target add "$wasm" "${desktops[@]}" 2>/dev/null; then
    # conda-forge has the WebAssembly target from this version on.
    version=1.96
    toolchain=$PWD/target/cross-toolchain
    packages=("rust=$version")
    for target in "$wasm" "${desktops[@]}"; do packages+=("rust-std-$target=$version"); done
    [[ -x $toolchain/bin/cargo ]] || micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge "${packages[@]}"
    export PATH=$toolchain/bin:$PATH
    export CARGO_TARGET_DIR=$PWD/target/cross
fi

cargo check --lib --no-default-features --target "$wasm"
for target in "${desktops[@]}"; do cargo check --all-targets --target "$target"; done
