"""Measures the Python package in throw-times, beside a strategy for OpenSpiel's backgammon that is written in Python.

It needs the installed wheel and `pip install open-spiel`. Everything runs on one thread, and each figure is the
quickest of its rounds. The yardstick comes from `cargo bench`.
"""

import random
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyspiel
from numpy.typing import ArrayLike

import puluc

PROJECT = Path(__file__).resolve().parent.parent
ROUNDS = 3
BACKGAMMON_GAMES = 30
POSITIONS = 100_000


def throw_time() -> float:
    command = ["cargo", "bench", "--quiet", "--", "yardstick"]
    printed = subprocess.run(command, cwd=PROJECT, check=True, capture_output=True, text=True).stdout
    return float(re.findall(r"one throw-time is ([\d.]+) ns", printed)[0]) / 1e9


def like_careful(moves: puluc.Moves) -> ArrayLike:
    return 100 * moves.captures + 10 * (moves.scores > 0) - moves.risk


def turns_of_strategy(game: str, games: int) -> float:
    run = puluc.run(game=game, players={"mine": like_careful}, policies="mine", games=games, threads=1, quiet=True)
    return games * float(run.summary.turns_mean.iloc[0])


def turns_of_backgammon() -> float:
    """Both sides prefer to hit, and then to bear off. OpenSpiel tells those only in a move's text."""
    game, chance, turns = pyspiel.load_game("backgammon"), random.Random(1), 0
    for _ in range(BACKGAMMON_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                throws, odds = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(chance.choices(throws, odds)[0])
                turns += 1
            else:
                texts = {action: state.action_to_string(action) for action in state.legal_actions()}
                rated = [(text.count("*"), text.count("Off"), chance.random(), move) for move, text in texts.items()]
                state.apply_action(max(rated)[-1])
    return turns


def seconds_each(work: Callable[[], float]) -> float:
    """`work` returns how many things it has done."""
    start = time.perf_counter()
    done = work()
    return (time.perf_counter() - start) / done


def played_positions(game: puluc.Game) -> list[str]:
    rng, state = np.random.default_rng(1), game.start()
    positions: list[str] = []
    while len(positions) < POSITIONS:
        positions.append(state.position)
        state = state.throw(rng=rng)
        if state.moves:
            state = state.play(state.moves[rng.integers(len(state.moves))])
        if state.winner:
            state = game.start()
    return positions


def main() -> None:
    game = puluc.Game()
    positions = played_positions(game)
    game.win_chance(positions[0])
    parts: dict[str, Callable[[], float]] = {
        "a turn of Puluc": lambda: turns_of_strategy("puluc", 200_000),
        "a turn of Buffa": lambda: turns_of_strategy("buffa", 5_000),
        "a turn of OpenSpiel's backgammon": turns_of_backgammon,
        "a win chance": lambda: len(game.win_chance(positions)),
    }
    rounds = [[throw_time(), *map(seconds_each, parts.values())] for _ in range(ROUNDS)]
    yardstick, *costs = np.min(rounds, axis=0)
    print(f"one throw-time is {yardstick * 1e9:.2f} ns")
    for name, cost in zip(parts, costs, strict=True):
        print(f"{name:<34} {cost / yardstick:>9,.0f} throw-times, {1 / cost:>11,.0f} a second")


if __name__ == "__main__":
    main()
