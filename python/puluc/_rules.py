"""A variant as a value that can be compared and pickled, and the spelling of its throws."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from . import _native
from ._settings import Keys, Settings, values_of

Throw: TypeAlias = int | tuple[int, ...]


class Rules:
    def __init__(self, keys: Keys) -> None:
        self.native = _native.Game(Settings(keys))
        self.options = dict(self.native.options())

    def __reduce__(self) -> tuple[Callable[[Keys], "Rules"], tuple[Keys]]:
        return Rules, ([(key, [value]) for key, value in self.options.items()],)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.options == other.options

    def __hash__(self) -> int:
        return hash(tuple(self.options.values()))


def spelt_throw(throw: int | str | Iterable[int]) -> str:
    return ",".join(values_of("throw", list(throw) if isinstance(throw, range) else throw))


def read_throw(numbers: bytes) -> Throw:
    """A number, or for several dice their numbers from the largest down."""
    return numbers[0] if len(numbers) == 1 else tuple(numbers)
