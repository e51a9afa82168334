"""One set of rules, and the questions that can be asked of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from ._frames import frame
from ._monitor import monitoring
from ._rules import Rules, Throw, read_throw, spelt_throw
from ._settings import Setting, Settings, count, keys_of, players_of, spelt
from ._states import State, Turn
from ._strategies import Strategy

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_MISTAKES = 1_000_000
# The options that say where play begins, and change no rule.
OPENING = ("handicap", "start")


@dataclass(frozen=True, eq=False)
class Score:
    """How a strategy fares against one opponent, worked out and not sampled."""

    win_rate: float
    """Its chance to win, over both seatings."""
    as_first: float
    """Its chance to win when it goes first."""
    as_second: float
    """Its chance to win when it goes second."""
    never_ends: float
    """The chance that a game goes on for ever, which nobody wins."""
    turns_mean: float | None
    """The mean length of a game, unless one may go on for ever."""
    mistakes: DataFrame = field(repr=False)
    """The throws that it plays worst, by `cost`: the win chance that it `gives_away` there, times `times_a_game`."""


class Game:
    """One variant: `Game()`, `Game(rule=8.1, track=11)`, `Game(preset="sapper")` or `Game("buffa")`.

    The options are those of an experiment file, with one value each. A game keeps what it has solved, and solved
    tables are also cached on disk.
    """

    def __init__(self, game: str = "puluc", **options: Setting) -> None:
        self._rules = Rules(keys_of({"game": game, **options}))

    @property
    def options(self) -> dict[str, str]:
        """Every option with its value, so that `Game(**game.options)` and `run(**game.options)` have these rules."""
        return dict(self._rules.options)

    @property
    def throws(self) -> dict[Throw, float]:
        """Each throw that a state can be given, with its chance."""
        return {read_throw(throw): chance for throw, chance in self._rules.native.throws()}

    def odds(self) -> DataFrame:
        """The exact odds of one throw of the sticks, or of one die."""
        return frame(self._rules.native.odds())[["throw", "odds_numerator", "odds_denominator", "expected_share"]]

    def start(self, position: str | None = None) -> State:
        """The state before turn 1, or that of a position with the first player to throw."""
        return State(self._rules, "first", Turn(self._rules.native.start() if position is None else position))

    def win_chance(
        self, positions: str | State | Iterable[str | State], *, judge: Literal["solver", "expert"] | None = None
    ) -> NDArray[np.float64]:
        """For each position, the win chance of the side to throw. For a state, it is that of its `seat`.

        The chances are those of best play, so the first call solves the variant. If it is too large for that, they are
        the expert's estimates, with a warning. `judge` asks for one or the other.
        """
        turns = [self._turn(each) for each in ([positions] if isinstance(positions, str | State) else positions)]
        with monitoring() as monitor:
            return np.frombuffer(self._rules.native.win_chances(turns, judge, monitor), np.float64).copy()

    def _turn(self, position: str | State) -> Turn:
        if isinstance(position, str):
            return Turn(position)
        if not isinstance(position, State):
            raise TypeError(f"{position!r} is not a position\n  give text such as '0x4 7 | 0x5', or a state")
        theirs = position._rules.options
        if any(theirs.get(key) != value for key, value in self._rules.options.items() if key not in OPENING):
            raise ValueError(f"{position!r} is a state of other rules\n  ask the game that it comes from")
        return position._turn

    def advise(
        self,
        position: str | None = None,
        throw: int | str | Iterable[int] | None = None,
        *,
        playouts: int | None = None,
        seed: int = 1,
    ) -> DataFrame:
        """Every way to play a throw, from the best down, as `puluc advise` gives them.

        Without a position it is the start, and without a throw every throw. A variant that is too large to solve is
        played out by the expert, and so is any if `playouts` says how often. The column `method` tells which it was.
        """
        where = self._rules.native.start() if position is None else position
        thrown = None if throw is None else spelt_throw(throw)
        times = None if playouts is None else spelt("playouts", playouts)
        with monitoring() as monitor:
            return frame(self._rules.native.advise(where, thrown, times, count("seed", seed, 0, 10**15 - 1), monitor))

    def score(
        self,
        strategy: Strategy | str,
        against: Strategy | str = "optimal",
        *,
        mistakes: int = 20,
        threads: int | None = None,
        memory: int | str | None = None,
        quiet: bool = False,
    ) -> Score:
        """Scores a strategy exactly, and lists so many of its costliest `mistakes`.

        Either player is a function, a chain, "expert" or "optimal". Raises ValueError if the variant is too large.
        As in `Run.matchups`, a handicap above 0 is the strategy's to give, from either seat.
        """
        sides = {"strategy": strategy, "opponent": against}
        functions = {name: player for name, player in sides.items() if not isinstance(player, str)}
        first, second = (player if isinstance(player, str) else name for name, player in sides.items())
        keys = keys_of({"game": self._rules.options["game"], "first": first, "second": second})
        settings, most = Settings(keys, players_of(functions)), count("mistakes", mistakes, 0, MAX_MISTAKES)
        with monitoring(threads, memory, quiet) as monitor:
            first_seat, second_seat, table = self._rules.native.score(settings, most, monitor)
        (wins, endless, turns), (more_wins, more_endless, more_turns) = first_seat, second_seat
        length = None if turns is None or more_turns is None else (turns + more_turns) / 2
        return Score((wins + more_wins) / 2, wins, more_wins, (endless + more_endless) / 2, length, frame(table))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(self._rules)

    def __repr__(self) -> str:
        return f"<puluc.Game: {self._rules.native.title()}>"
