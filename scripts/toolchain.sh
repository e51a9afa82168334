# shellcheck shell=bash
# use_targets TARGET...: makes cargo able to build for those targets. They come from rustup or, where it cannot fetch
# them, from conda-forge through micromamba.
use_targets() {
    rustup target add "$@" 2>/dev/null && return
    # conda-forge has the WebAssembly target from this version on.
    local version=1.96 toolchain=$PWD/target/cross-toolchain target
    local packages=("rust=$version") is_whole=true
    for target in wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin; do
        packages+=("rust-std-$target=$version")
        [[ -d $toolchain/lib/rustlib/$target ]] || is_whole=false
    done
    $is_whole || micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge "${packages[@]}"
    export PATH=$toolchain/bin:$PATH
    export CARGO_TARGET_DIR=$PWD/target/cross
}
