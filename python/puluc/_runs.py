"""Playing a sweep, and its results."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

from . import _native
from ._charts import Chart, Wishes
from ._frames import frame
from ._monitor import PulucWarning, monitoring
from ._settings import MAX_BATCH_SIZE, USUAL_BATCH_SIZE, Setting, Settings, Value, count, keys_of, players_of, spelt
from ._strategies import Strategy

if TYPE_CHECKING:
    from pandas import DataFrame

SEATS = ("policies", "first", "second")


class Run:
    """The results of `run` or `load`. Each table has the columns of the CSV file of its name."""

    def __init__(self, native: _native.Run) -> None:
        self._native = native

    @cached_property
    def summary(self) -> DataFrame:
        """A row for each cell, which is a variant with a policy in each seat: who wins, and how long it takes."""
        return frame(self._native.table("summary"))

    @cached_property
    def matchups(self) -> DataFrame:
        """What each policy wins against each other, over both seatings."""
        matchups = frame(self._native.table("matchups"))
        if matchups.empty:
            hint = "no two policies met in both seatings; give them as `policies`, or see `summary` for one seating"
            warnings.warn(hint, PulucWarning, stacklevel=3)
        return matchups

    @cached_property
    def comparisons(self) -> DataFrame:
        """The difference that each step of a swept option makes, with its interval and its test."""
        return frame(self._native.table("comparisons"))

    @cached_property
    def lengths(self) -> DataFrame:
        """How many games of each cell had each length."""
        return frame(self._native.table("lengths"))

    @cached_property
    def throws(self) -> DataFrame:
        """How often each throw came up, beside its odds."""
        return frame(self._native.table("throws"))

    @cached_property
    def detail(self) -> DataFrame:
        """Choices, comebacks and captures, in a run with `detail=True`."""
        return frame(self._native.table("detail"))

    @cached_property
    def drama(self) -> DataFrame:
        """How the win chance moves, in a run with `drama=True`."""
        return frame(self._native.table("drama"))

    @cached_property
    def games(self) -> DataFrame:
        """A row for each game, in a run with `per_game=True`. A run that has a folder reads them from there."""
        return frame(self._native.table("games"))

    @property
    def headlines(self) -> list[str]:
        """The sentences that the report begins with."""
        return self._native.lead()[0]

    @property
    def conditions(self) -> str:
        """The rules, policies and games for which the headlines hold."""
        return self._native.lead()[1]

    @cached_property
    def findings(self) -> DataFrame:
        """Every sentence of the report, with its topic and the conditions under which it holds."""
        from pandas import DataFrame

        return DataFrame(self._native.findings(), columns=["topic", "conditions", "sentence"])

    @property
    def charts(self) -> list[str]:
        """The names of the charts that suit this run."""
        return self._native.chart_names()

    def chart(
        self,
        name: str | None = None,
        *,
        where: Mapping[str, Setting] | None = None,
        labels: Mapping[Value, str] | None = None,
        title: str | None = None,
        subtitle: str | None = None,
        note: str | None = None,
        alt: str | None = None,
        credit: str | None = None,
        theme: str = "light",
        size: tuple[int, int] | None = None,
        intervals: bool = True,
    ) -> Chart:
        """A chart, as `puluc chart` draws it. Without a name, it is the one that the report leads with.

        A name is one of `charts`, or is made like "captures-mean-by-track". `where` keeps only some values of an
        option, as in {"rule": 8}, and `labels` gives other words for values and policies. The five texts replace the
        computed ones. The theme is "light", "dark" or "print", and the size is in pixels.
        """
        filters = [f"{key}={','.join(values)}" for key, values in keys_of(where or {})]
        new_words = [f"{spelt('labels', old)}={new}" for old, new in (labels or {}).items()]
        pixels = size if size is None or isinstance(size, str) else "x".join(map(str, size))
        wishes = Wishes(name, filters, new_words, title, subtitle, note, alt, credit, theme, pixels, intervals)
        with monitoring() as monitor:
            return Chart(self._native.chart(wishes, monitor), self._native, wishes)

    def __repr__(self) -> str:
        return self._native.printout()

    def __reduce__(self) -> tuple[Callable[[str], Run], tuple[str]]:
        return unpickled, (self._native.pack(),)


def unpickled(packed: str) -> Run:
    return Run(_native.Run.unpack(packed))


def run(
    *,
    players: Mapping[str, Strategy | str] | None = None,
    presets: Mapping[str, Mapping[str, Setting]] | None = None,
    out: str | PathLike[str] | None = None,
    force: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    batch_size: int = USUAL_BATCH_SIZE,
    quiet: bool = False,
    **settings: Setting,
) -> Run:
    """Plays every combination of some rules and policies: the very games that `puluc run` plays.

    The settings are the keys of an experiment file, each with a value, a list or a range: `game`, `preset`, rule
    options such as `track` and `rule`, `policies` (or `first` and `second`), `games`, `seed`, `max_turns`, and the
    switches `detail`, `drama`, `per_game` and `exact`.

    `players` gives names to strategies of your own, or to spellings such as "capture+front". If no policies are
    given, those players and "expert" all meet. A strategy is shown at most `batch_size` games at once.

    `out` also writes the run's folder, with its report, and `force` replaces the run that is there. `threads`, `memory`
    and `batch_size` change no result. `quiet` hides progress and notes.

    Raises ValueError if a setting cannot be used, and whatever a strategy raises.
    """
    named = players_of(players or {})
    if named and all(settings.get(key) is None for key in SEATS):
        settings["policies"] = [*(name for name, _ in named), "expert"]
    own_presets = [(name, keys_of(options)) for name, options in (presets or {}).items()]
    asked = Settings(keys_of(settings), named, own_presets, count("batch_size", batch_size, 1, MAX_BATCH_SIZE))
    with monitoring(threads, memory, quiet) as monitor:
        return Run(_native.Run.play(asked, out, force, monitor))


def load(folder: str | PathLike[str]) -> Run:
    """The finished run in a folder, whether the command or `run` wrote it."""
    with monitoring() as monitor:
        return Run(_native.Run.load(folder, monitor))
