"""Progress, notes and warnings from long work."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic
from typing import NoReturn

from tqdm import tqdm

# Work that is over sooner than so many seconds shows no bar.
PATIENCE = 1.0


class PulucWarning(UserWarning):
    """Something that bears on the results, such as games that did not finish."""


@dataclass
class Monitor:
    """What the compiled module may use, and whom it tells of its progress."""

    threads: str | None
    memory: str | None
    quiet: bool
    warnings: list[str] = field(default_factory=list)
    begun: float = field(default_factory=monotonic)
    bar: "tqdm[NoReturn] | None" = None

    def show(self, task: tuple[str, int, int] | None) -> None:
        """Shows how far the present task has come, in a terminal or a notebook."""
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        if task is None or self.quiet or not is_watched or monotonic() - self.begun < PATIENCE:
            return
        label, done, total = task
        if self.bar is None or self.bar.desc != label or done < self.bar.n:
            self.clear()
            layout = "{l_bar}{bar}| {elapsed}, {remaining} left" if total else "{desc}: {elapsed}"
            self.bar = tqdm(desc=label, total=total, initial=done, leave=False, miniters=0, bar_format=layout)
        self.bar.update(done - self.bar.n)

    def clear(self) -> None:
        if self.bar is not None:
            self.bar.close()
        self.bar = None

    def note(self, text: str) -> None:
        if not self.quiet:
            tqdm.write(text, file=sys.stderr)

    def warn(self, text: str) -> None:
        self.warnings.append(text)


@contextmanager
def monitoring(threads: int | None = None, memory: int | str | None = None, quiet: bool = False) -> Iterator[Monitor]:
    """A monitor whose warnings are raised at the end, from the line that called the package."""
    monitor = Monitor(None if threads is None else str(threads), None if memory is None else str(memory), quiet)
    try:
        yield monitor
    finally:
        monitor.clear()
        for text in monitor.warnings:
            warnings.warn(text, PulucWarning, stacklevel=4)
