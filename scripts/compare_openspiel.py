"""Measures random Buffa beside random backgammon in OpenSpiel, one thread each.

The games differ: backgammon has two dice, doubles, and no entering at the start.
It is the nearest game with a fast public engine. Needs `pip install open-spiel`.
"""

import csv
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import pyspiel

PROJECT = Path(__file__).resolve().parent.parent
ROUNDS = 5
BACKGAMMON_GAMES = 1500
BUFFA_GAMES = 100_000


def backgammon_turns_a_second() -> float:
    """The game loop runs in C++, inside `evaluate_bots`. Only that call is timed."""
    game = pyspiel.load_game("backgammon")
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in (0, 1)]
    turns, seconds = 0, 0.0
    for seed in range(BACKGAMMON_GAMES):
        state = game.new_initial_state()
        start = time.perf_counter()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.perf_counter() - start
        # Each turn has one throw. Doubles take two actions, so actions would overcount.
        turns += sum(step.player == pyspiel.PlayerId.CHANCE for step in state.full_history())
    return turns / seconds


def buffa_turns_a_second() -> float:
    """The whole command is timed, with its start-up and its files."""
    flags = f"--game buffa --policies random --games {BUFFA_GAMES} --threads 1"
    command = [str(PROJECT / "target/release/puluc"), "run", *flags.split()]
    with tempfile.TemporaryDirectory() as folder:
        command += ["--no-charts", "--quiet", "--format", "csv", "--out", folder]
        start = time.perf_counter()
        printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        seconds = time.perf_counter() - start
    row = next(csv.DictReader(printed.splitlines()))
    return int(row["games"]) * float(row["turns_mean"]) / seconds


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=PROJECT, check=True)
    ratios = []
    for _ in range(ROUNDS):
        peer, own = backgammon_turns_a_second(), buffa_turns_a_second()
        ratios.append(own / peer)
        print(f"turns a second: backgammon {peer:,.0f}, Buffa {own:,.0f}")
    print(f"median ratio: {statistics.median(ratios):.0f}")


if __name__ == "__main__":
    main()
