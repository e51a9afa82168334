"""A game in progress, to step through."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, TypeAlias, cast

import numpy as np

from . import _native
from ._monitor import monitoring
from ._rules import Rules, Throw, read_throw, spelt_throw
from ._strategies import Board, Moves, board_of

Seat: TypeAlias = Literal["first", "second"]
Phase: TypeAlias = Literal["throw", "choice", "won"]
Chance: TypeAlias = np.random.Generator | int | None


class Turn(NamedTuple):
    """The position at the start of a turn, and its throws and moves so far."""

    position: str
    steps: tuple[str | tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Move:
    """One legal move. Its numbers mean what the columns of `Moves` do."""

    text: str
    start: int
    landing: int
    distance: int
    captures: bool
    rescues: int
    scores: int

    def __str__(self) -> str:
        return self.text


def seed_from(rng: Chance) -> int:
    return int(np.random.default_rng(rng).integers(2**63))


class State:
    """A game at one moment. It never changes: `throw` and `play` return the next.

    It awaits a throw, awaits a choice or is won. A throw that cannot be played passes by itself.
    """

    position: str
    """Where the pieces stand, seen by `seat`, such as "0x3 2 | 0x4 6+1"."""
    seat: Seat
    """Who must act, or has won."""
    phase: Phase
    """What the game is waiting for: "throw", "choice", or nothing once it is "won"."""
    thrown: tuple[Throw, ...]
    """The throws of this turn so far."""
    unplayed: tuple[int, ...]
    """The numbers of the last throw that are still to be played."""
    moves: tuple[Move, ...]
    """The legal moves. There are some only in the phase "choice"."""

    def __init__(self, rules: Rules, seat: Seat, turn: Turn) -> None:
        self.position, goes_on, phase, thrown, unplayed, moves = rules.native.view(turn)
        self.seat = seat if goes_on else "second" if seat == "first" else "first"
        self.phase = cast(Phase, phase)
        self.thrown = tuple(map(read_throw, thrown))
        self.unplayed = tuple(unplayed)
        self.moves = tuple(Move(*fields) for fields in moves)
        self._rules = rules
        self._turn = turn if goes_on and turn.steps else Turn(self.position)

    @property
    def _native(self) -> _native.Game:
        return self._rules.native

    @property
    def winner(self) -> Seat | None:
        """Who has won, if anyone has."""
        return self.seat if self.phase == "won" else None

    @property
    def board(self) -> Board:
        """The pieces as arrays, seen by `seat`."""
        return board_of(partial(self._native.board, self._turn), ())

    @property
    def columns(self) -> Moves:
        """The same moves as a strategy is shown them, so that `strategy(state.columns)` gives the number of each."""
        return Moves(self._native.candidates(self._turn))

    def throw(self, value: int | str | Iterable[int] | None = None, *, rng: Chance = None) -> State:
        """The state after a throw, such as 3, or in Buffa (6, 5, 4).

        Without a value the sticks or dice are thrown. Give one NumPy generator as `rng` to every step of a game, and
        the game can be repeated.
        """
        return self._after(self._native.cast(seed_from(rng)) if value is None else spelt_throw(value))

    def play(self, move: Move) -> State:
        """The state after one of `moves`."""
        if not isinstance(move, Move):
            raise TypeError(f"{move!r} is not a move\n  give one of the state's moves, as in state.moves[0]")
        return self._after((move.start, move.distance))

    def choose(self, policy: str = "expert", *, rng: Chance = None) -> Move:
        """The move that a built-in policy would make. `rng` settles its ties."""
        if not isinstance(policy, str):
            raise TypeError("`policy` is the name of a built-in one\n  try a strategy with strategy(state.columns)")
        with monitoring() as monitor:
            return Move(*self._native.choose(self._turn, policy, seed_from(rng), monitor))

    def _after(self, step: str | tuple[int, int]) -> State:
        return State(self._rules, self.seat, Turn(self._turn.position, (*self._turn.steps, step)))

    def _fields(self) -> tuple[Rules, Seat, Turn]:
        return self._rules, self.seat, self._turn

    def __reduce__(self) -> tuple[Callable[[Rules, Seat, Turn], State], tuple[Rules, Seat, Turn]]:
        return State, self._fields()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __repr__(self) -> str:
        if self.phase == "choice":
            return f"<puluc.State {self.position}: {self.seat} is to play {'-'.join(map(str, self.unplayed))}>"
        return f"<puluc.State {self.position}: {self.seat} {'has won' if self.winner else 'is to throw'}>"
