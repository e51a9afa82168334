"""The notebook and the examples of the manual, on a smaller game and with few games."""

import re
from functools import partial
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import puluc

ROOT = Path(__file__).parents[2]


def test_the_notebook_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples/strategy.ipynb", as_version=4)
    (sizes,) = (cell for cell in notebook.cells if "sizes" in cell.metadata.get("tags", []))
    sizes.source = "PIECES, GAMES, GAMES_A_TRIAL, ROUNDS = 2, 200, 50, 1"
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output for output in outputs) == 2


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    run = puluc.run
    monkeypatch.setattr(puluc, "run", lambda **settings: run(**settings | dict(games=20, pieces=2)))
    monkeypatch.setattr(puluc, "Game", partial(puluc.Game, pieces=3, track=6))
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples).replace("maxiter=8", "maxiter=0"), {})
