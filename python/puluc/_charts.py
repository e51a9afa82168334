"""A chart of a run."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING

from . import _native
from ._frames import frame
from ._monitor import monitoring

if TYPE_CHECKING:
    from pandas import DataFrame

# The width at which a notebook shows a chart, in pixels.
SHOWN_WIDTH = 720


@dataclass(frozen=True)
class Wishes:
    """Which chart is wanted, and how."""

    name: str | None
    filters: list[str]
    labels: list[str]
    title: str | None
    subtitle: str | None
    note: str | None
    alt: str | None
    credit: str | None
    theme: str
    size: str | None
    intervals: bool


class Chart:
    """A chart from `Run.chart`. A notebook shows it."""

    def __init__(self, native: _native.Chart, run: _native.Run, wishes: Wishes) -> None:
        self._native = native
        self._run = run
        self._wishes = wishes

    @property
    def name(self) -> str:
        """The name by which `Run.chart` knows it."""
        return self._native.heading()[0]

    @property
    def title(self) -> str:
        """Its headline."""
        return self._native.heading()[1]

    @property
    def numbers(self) -> "DataFrame":
        """What it plots."""
        return frame(self._native.numbers())

    @property
    def svg(self) -> str:
        """The text of its SVG file."""
        return self._native.svg()

    def save(self, path: str | PathLike[str], *, outlines: bool = False) -> None:
        """Writes a .png, .svg or .pdf file, and a .csv file with the numbers beside it.

        With `outlines`, the text of an SVG becomes shapes. A file that puluc did not write is kept aside.
        """
        with monitoring() as monitor:
            self._native.save(path, outlines, monitor)

    def __repr__(self) -> str:
        return f"<puluc.Chart {self.name}: {self.title}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self._native.png(), {"width": SHOWN_WIDTH}

    def __reduce__(self) -> tuple[Callable[[str, Wishes], "Chart"], tuple[str, Wishes]]:
        return unpickled, (self._run.pack(), self._wishes)


def unpickled(packed_run: str, wishes: Wishes) -> Chart:
    run = _native.Run.unpack(packed_run)
    with monitoring() as monitor:
        return Chart(run.chart(wishes, monitor), run, wishes)
