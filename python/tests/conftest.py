import csv
import io
import subprocess
import sys

import pytest


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PULUC_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def command(tmp_path):
    """Runs the wheel's own command in a temporary folder."""

    def call(*words):
        words = [sys.executable, "-m", "puluc", *map(str, words)]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
        done.rows = list(csv.DictReader(io.StringIO(done.stdout)))
        return done

    return call
