#!/usr/bin/env bash
# Builds web/built/: the WebAssembly module and the script of the page that `puluc play` writes. It needs npm.
# With --check it builds nothing, and fails if any of their sources has changed since.
set -euo pipefail
cd "$(dirname "$0")/.."
checksums=web/built/sources.sha256

if [[ ${1:-} == --check ]]; then
    sha256sum --check --quiet "$checksums" || { echo "web/built is stale: run scripts/build-web.sh" >&2; exit 1; }
    exit
fi

(cd web && { [[ -d node_modules ]] || npm ci; } && npm run --silent build)

# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh
wasm=wasm32-unknown-unknown
use_targets "$wasm"
# The messages of panics name source files, and should not tell whose machine this is.
RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates" \
    cargo build --quiet --example module --no-default-features --profile web --target "$wasm"
built=${CARGO_TARGET_DIR:-target}/$wasm/web/examples
install -m 644 "$built/module.wasm" web/built/

# Two compilers give different bytes, so staleness is judged by the sources. Cargo lists those that it read.
{
    cut -d: -f2- "$built/module.d" | tr ' ' '\n' | sed -n "s|^$PWD/||p"
    ls Cargo.toml Cargo.lock web/package-lock.json web/src/*.ts web/built/module.wasm web/built/page.js
} | LC_ALL=C sort -u | xargs sha256sum >"$checksums"
wc -c web/built/module.wasm web/built/page.js
