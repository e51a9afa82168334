"""What a strategy is shown, and what it must return."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

if TYPE_CHECKING:
    from pandas import DataFrame

Counts: TypeAlias = NDArray[np.int64]

COLUMNS = ("game", "start", "landing", "distance", "captures", "rescues", "scores", "carries", "gap", "risk")


class Side:
    """One player's pieces.

    In a strategy, each of these has an entry a move, and those by space have a row a move. Spaces have the mover's
    numbers for both players: 0 is the mover's city or hand, and the last is the enemy's.
    """

    def __init__(self, read: Callable[[str], bytes], shape: tuple[int, ...]) -> None:
        self._read = read
        self._shape = shape

    def _in_all(self, feature: str) -> Counts:
        return np.frombuffer(self._read(feature), np.int64).reshape(self._shape)

    def _by_space(self, feature: str) -> Counts:
        return np.frombuffer(self._read(feature), np.int64).reshape((*self._shape, -1))

    @cached_property
    def out(self) -> Counts:
        """The pieces on the track that can move. In Puluc that is one a stack."""
        return self._in_all("out")

    @cached_property
    def held(self) -> Counts:
        """The prisoners that the player holds."""
        return self._in_all("held")

    @cached_property
    def score(self) -> Counts:
        """The prisoners that the player has scored, or the pieces borne off."""
        return self._in_all("score")

    @cached_property
    def pieces(self) -> Counts:
        """By space, the pieces that can move."""
        return self._by_space("pieces")

    @cached_property
    def prisoners(self) -> Counts:
        """By space, the prisoners under those pieces."""
        return self._by_space("prisoners")

    @cached_property
    def escorted(self) -> Counts:
        """By space, the rescued friends that travel with those pieces."""
        return self._by_space("escorted")

    @cached_property
    def turned(self) -> Counts:
        """By space, 1 for a piece that has turned round at the far end, under the lap rule `bounce`."""
        return self._by_space("turned")


@dataclass(frozen=True, eq=False)
class Board:
    """The pieces of the mover and of the enemy."""

    own: Side
    enemy: Side


def board_of(read: Callable[[str, str], bytes], shape: tuple[int, ...]) -> Board:
    return Board(Side(partial(read, "own"), shape), Side(partial(read, "enemy"), shape))


class Moves:
    """The legal moves of many games, as read-only NumPy columns with an entry a move.

    The moves of one game follow each other, and a game with only one move is not shown. Spaces are counted from the
    mover's city or hand, which is 0. In Buffa a move is that of one die, and stopping early has a distance of 0.
    """

    def __init__(self, native: _native.Moves) -> None:
        self._native = native

    def __len__(self) -> int:
        return self._native.count()

    def __repr__(self) -> str:
        return f"<puluc.Moves: {len(self):,} moves of {self.game[-1] + 1:,} games>"

    def frame(self) -> "DataFrame":
        """The columns as a table, to look at."""
        from pandas import DataFrame

        return DataFrame({name: getattr(self, name) for name in COLUMNS})

    def _counts(self, name: str) -> Counts:
        return np.frombuffer(self._native.column(name), np.int64)

    @cached_property
    def game(self) -> Counts:
        """Which of the games that are shown the move belongs to, from 0. It means nothing in the next call."""
        return self._counts("game")

    @cached_property
    def start(self) -> Counts:
        """The space that the move starts from. From 0, a piece enters."""
        return self._counts("start")

    @cached_property
    def landing(self) -> Counts:
        """The space that the move ends on, or 0 if the piece leaves the track."""
        return self._counts("landing")

    @cached_property
    def distance(self) -> Counts:
        """How far the move goes."""
        return self._counts("distance")

    @cached_property
    def captures(self) -> NDArray[np.bool_]:
        """Whether the move lands on the enemy."""
        return np.frombuffer(self._native.column("captures"), np.bool_)

    @cached_property
    def rescues(self) -> Counts:
        """The own pieces that the move frees."""
        return self._counts("rescues")

    @cached_property
    def scores(self) -> Counts:
        """The prisoners that the move scores, or the pieces that it bears off."""
        return self._counts("scores")

    @cached_property
    def carries(self) -> Counts:
        """The prisoners under the piece before it moves."""
        return self._counts("carries")

    @cached_property
    def gap(self) -> Counts:
        """The spaces from the landing to the nearest enemy with a higher space number, those waiting to enter included.

        If there is none, or the piece leaves the track, it is one more than the track's length.
        """
        return self._counts("gap")

    @cached_property
    def risk(self) -> NDArray[np.float64]:
        """The odds that the enemy's next throw can land on the moved piece. In Puluc, `safest` compares these."""
        return np.frombuffer(self._native.column("risk"), np.float64)

    @cached_property
    def before(self) -> Board:
        """The board before the move."""
        return board_of(partial(self._native.board, "before"), (len(self),))

    @cached_property
    def after(self) -> Board:
        """The board after the move, still seen by the mover."""
        return board_of(partial(self._native.board, "after"), (len(self),))


Strategy: TypeAlias = Callable[[Moves], ArrayLike]


def adapted(name: str, strategy: Strategy) -> Callable[[_native.Moves], bytes]:
    """The strategy as the compiled module calls it."""

    def rate(native: _native.Moves) -> bytes:
        returned = strategy(Moves(native))
        numbers = np.asarray(returned)
        if numbers.dtype.kind not in "biuf":
            what = f"values of the type {numbers.dtype}" if numbers.ndim else repr(returned)
            raise TypeError(f"the strategy '{name}' returned {what}\n  return one number for each move")
        if numbers.shape != (native.count(),):
            raise ValueError(
                f"the strategy '{name}' returned the shape {numbers.shape} for {native.count()} moves\n"
                f"  return one number for each move, in the shape {(native.count(),)}"
            )
        return numbers.astype(np.float64, copy=False).tobytes()

    return rate
