import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import puluc

FIXTURES = Path(__file__).parents[2] / "tests/fixtures"
SMALL = dict(pieces=2, policies=["random", "careful"], games=200)


def test_a_run_has_the_tables_and_headlines_of_the_command(command, tmp_path):
    flags = "--track 5..9:2 --pieces 2 --rule 8,8.1 --games 100 --detail --drama --per-game --no-charts --out run"
    printed = command("run", *flags.split()).stdout
    run = puluc.run(track=range(5, 10, 2), pieces=2, rule=[8, 8.1], games=1e2, detail=True, drama=True, per_game=True)
    for each in run, puluc.load(tmp_path / "run"):
        for table in "summary", "lengths", "throws", "comparisons", "matchups", "detail", "drama", "games":
            pd.testing.assert_frame_equal(getattr(each, table), pd.read_csv(tmp_path / f"run/{table}.csv"))
        assert each.headlines and all(headline in printed for headline in each.headlines)


def test_values_are_taken_as_numpy_and_pandas_give_them():
    run = puluc.run(**SMALL, track=np.arange(5, 7), face_up=np.linspace(0.4, 0.6, 5), max_move=True, seed=np.int64(3))
    assert run.summary.face_up.unique().tolist() == [0.4, 0.45, 0.5, 0.55, 0.6]
    assert run.summary.track.unique().tolist() == [5, 6]
    assert set(run.summary.max_move) == {"on"}


def test_players_and_presets_are_named_as_in_a_file():
    presets = {"short": {"track": 5}}
    run = puluc.run(pieces=2, players={"eager": "capture+front"}, presets=presets, preset="short", games=10)
    assert run.matchups[["track", "policy", "opponent"]].values.tolist() == [
        [5, "eager", "expert"],
        [5, "expert", "eager"],
    ]


@pytest.mark.parametrize(
    "settings, message",
    [
        (dict(trak=9), "did you mean 'track'"),
        (dict(track=99), "from 1 to 50"),
        (dict(track=range(1, 10**12)), "from 1 to 50"),
        (dict(track=[]), "has no value"),
        (dict(policies="captuer"), "did you mean 'capture'"),
        (dict(seed=[1, 2]), "several seeds"),
        (dict(threads=0), "threads"),
        (dict(batch_size=0), "batch_size"),
        (dict(track=30, policies="optimal"), "fewer `pieces`"),
        (dict(players={"expert": lambda moves: moves.start}), "another name"),
        (dict(players={"NA": lambda moves: moves.start}), "missing value"),
    ],
)
def test_bad_settings_are_a_value_error_with_the_librarys_message(settings, message):
    with pytest.raises(ValueError, match=message):
        puluc.run(**settings)


def test_a_table_that_was_not_measured_names_its_switch():
    with pytest.raises(ValueError, match="drama=True"):
        _ = puluc.run(**SMALL).drama


def test_unfinished_games_are_a_warning_at_the_callers_line():
    with pytest.warns(puluc.PulucWarning, match="unfinished") as caught:
        puluc.run(**SMALL, max_turns=5)
    assert caught[0].filename == __file__


def test_a_chart_shows_itself_and_is_saved_as_the_command_saves_it(command, tmp_path):
    run = puluc.run(**SMALL, track=[5, 7], out=tmp_path / "run", quiet=True)
    assert (tmp_path / "run/report.html").exists() and "turns-mean-by-track" in run.charts
    chart = run.chart("turns-mean-by-track", title="Mine", labels={"careful": "wary"}, theme="dark")
    chart.save(tmp_path / "a.svg")
    flags = "--title Mine --label careful=wary --theme dark --out b.svg"
    command("chart", "run", "turns-mean-by-track", *flags.split())
    assert (tmp_path / "a.svg").read_text() == (tmp_path / "b.svg").read_text() == chart.svg
    assert len(chart.numbers) > 1 and run.chart()._repr_png_()[0].startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="the nearest is 'turns-mean-by-track'"):
        run.chart("turn-mean-by-track")


def test_a_run_never_shows_the_games_of_one_that_took_its_folder(tmp_path):
    first = puluc.run(**SMALL, per_game=True, out=tmp_path)
    puluc.run(**SMALL, track=5, per_game=True, out=tmp_path, force=True)
    with pytest.raises(ValueError, match="has changed"):
        _ = first.games


def test_results_can_be_pickled():
    run = puluc.run(pieces=2, players={"mine": lambda moves: moves.start}, games=50, per_game=True, exact=True)
    again, chart = pickle.loads(pickle.dumps((run, run.chart())))
    pd.testing.assert_frame_equal(again.summary, run.summary)
    assert again.games.equals(run.games) and repr(again) == repr(run) and chart.svg == run.chart().svg


@pytest.mark.parametrize("name", ["searchers-1", "experts-2", "experts-buffa", "strategy"])
def test_stored_runs_open(name):
    summary = pd.read_csv(FIXTURES / name / "summary.csv")
    assert puluc.load(FIXTURES / name).summary.first_wins.equals(summary.first_wins)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_other_threads_go_on_and_ctrl_c_stops_a_run():
    # The timer's thread could not fire if the run held the interpreter.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        puluc.run(policies="random", games=10**12)
    assert len(puluc.run(**SMALL).summary) == 4


def test_progress_is_shown_to_a_notebook_unless_the_run_is_quiet(monkeypatch, capsys):
    def slow(moves):
        time.sleep(0.05)
        return moves.start

    monkeypatch.setitem(sys.modules, "ipykernel", None)
    monkeypatch.setattr("puluc._monitor.PATIENCE", 0)
    for quiet in False, True:
        puluc.run(pieces=2, players={"slow": slow}, first="slow", second="random", games=20, quiet=quiet)
        assert ("Playing" in capsys.readouterr().err) != quiet


def first_wins(seed):
    return puluc.run(**SMALL, seed=seed, exact=True).summary.first_wins.tolist()


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_forked_process_can_run_too():
    expected = first_wins(2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(first_wins, [2]).get(timeout=120) == expected


def test_the_command_has_its_exit_codes(command):
    assert command("--version").stdout == f"puluc {puluc.__version__}\n"
    assert command("run", "--track", "0").returncode == 2
