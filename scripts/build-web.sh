#!/usr/bin/env bash
# Builds web/built/: the WebAssembly module and the script of the page that `puluc play` writes. It needs npm.
# `cargo test` fails once the module answers otherwise than the library, and `.ci/run` once the script is stale.
set -euo pipefail
cd "$(dirname "$0")/.."

(cd web && { [[ -d node_modules ]] || npm ci; } && npm run --silent bundle -- --outfile=built/page.js)

# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh
wasm=wasm32-unknown-unknown
use_targets "$wasm"
# The messages of panics name source files, and should not tell whose machine this is.
RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates" \
    cargo build --quiet --example module --no-default-features --profile web --target "$wasm"
built=${CARGO_TARGET_DIR:-target}/$wasm/web/examples
install -m 644 "$built/module.wasm" web/built/
wc -c web/built/module.wasm web/built/page.js
