"""Simulate and solve two old dice games: the Maya game Puluc and the medieval tables game Buffa de Baldrac.

>>> run = puluc.run(rule=[8, 8.1])
>>> run.summary[["rule", "first_policy", "second_policy", "first_win_rate", "turns_mean"]]

`run` plays a sweep, and `Game` answers questions about one set of rules.
A strategy of your own is a function of `Moves`.
"""

from typing import TYPE_CHECKING

from . import _native
from ._charts import Chart
from ._game import Game, Score
from ._monitor import PulucWarning
from ._runs import Run, load, run
from ._settings import Setting as _Setting
from ._states import Move, State
from ._strategies import Board, Moves, Side, Strategy

if TYPE_CHECKING:
    from ._env import Env

__all__ = [
    "Board",
    "Chart",
    "Game",
    "Move",
    "Moves",
    "PulucWarning",
    "Run",
    "Score",
    "Side",
    "State",
    "Strategy",
    "env",
    "load",
    "run",
]
__version__ = _native.VERSION


def env(game: str = "puluc", *, max_turns: int = 100_000, render_mode: str | None = None, **options: _Setting) -> "Env":
    """A PettingZoo environment of one variant, with action masks. It needs the extra `puluc[env]`.

    The options are those of `Game`. A game still going after `max_turns` turns is truncated. With
    `render_mode="ansi"`, `render()` returns the position as text.
    """
    try:
        from ._env import Env
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("puluc.env needs PettingZoo\n  install it with: pip install pettingzoo") from error
    return Env(Game(game, **options), max_turns, render_mode)
