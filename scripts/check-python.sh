#!/usr/bin/env bash
# Checks the Python package as it is installed from a wheel. It needs a virtual environment with the group `checks` of
# pyproject.toml on the PATH. With --installs it instead installs the package in each way that users do, which takes
# three release builds.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

check_wheel() {
    # The tests play few games, so an unoptimised build, which is much quicker to make, will do.
    maturin build --quiet --profile dev --config profile.dev.package.puluc.opt-level=0 --out "$work"
    pip install --quiet --force-reinstall --no-deps "$work"/*.whl
    ruff check --no-cache
    ruff format --check --no-cache
    mypy --cache-dir target/mypy
    (cd "$work" && python -m mypy.stubtest puluc._native)
    pytest --quiet -p no:cacheprovider
}

# try_install SOURCE: installs it in a new environment outside the project, and compares two rules both ways.
try_install() (
    cd "$work"
    python3 -m venv --clear environment
    environment/bin/pip install --quiet "$1"
    environment/bin/puluc run --rule 8,8.1 --out run --force --quiet --format csv >command.csv
    environment/bin/python -c "import pandas, puluc
assert puluc.run(rule=[8, 8.1]).summary.equals(pandas.read_csv('command.csv'))"
    echo "$1 installs and runs."
)

check_installs() {
    maturin build --quiet --out "$work"
    maturin sdist --out "$work"
    for source in "$work"/*.whl "$work"/*.tar.gz "git+file://$project"; do try_install "$source"; done
}

if [[ ${1:-} == --installs ]]; then check_installs; else check_wheel; fi
