"""Python's values, spelt as in an experiment file. The library checks them."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import SupportsFloat, TypeAlias

import numpy as np

from . import _native
from ._strategies import Strategy, adapted

Value: TypeAlias = str | bool | SupportsFloat
Setting: TypeAlias = Value | Iterable[Value] | None
Keys: TypeAlias = list[tuple[str, list[str]]]

USUAL_BATCH_SIZE = 4096
MAX_BATCH_SIZE = 1_000_000


@dataclass
class Settings:
    """What the compiled module makes an experiment from."""

    keys: Keys
    players: list[tuple[str, str | Callable[[_native.Moves], bytes]]] = field(default_factory=list)
    presets: list[tuple[str, Keys]] = field(default_factory=list)
    games_at_once: int = USUAL_BATCH_SIZE


def spelt(key: str, value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | int | np.integer):
        return str(value)
    if isinstance(value, float | np.floating):
        # Twelve digits leave out what arithmetic adds, as in 0.1 + 0.2.
        return str(int(value)) if float(value).is_integer() else f"{float(str(value)):.12g}"
    if callable(value):
        raise TypeError(f'`{key}` takes names\n  name the function with players={{"mine": function}}, and give "mine"')
    raise TypeError(f"`{key}` cannot be {value!r}\n  give a number, a word, or a list or range of them")


def values_of(key: str, setting: Setting) -> list[str]:
    if isinstance(setting, range) and setting.step > 0 and setting[1:]:
        return [f"{setting[0]}..{setting[-1]}:{setting.step}"]
    if isinstance(setting, Iterable) and not isinstance(setting, str | bytes | Mapping):
        # A set has no order that lasts, and the order decides the numbers of the cells.
        values = [spelt(key, value) for value in setting]
        return sorted(values, key=lambda text: (len(text), text)) if isinstance(setting, set | frozenset) else values
    return [spelt(key, setting)]


def keys_of(settings: Mapping[str, Setting]) -> Keys:
    return [(key, values_of(key, setting)) for key, setting in settings.items() if setting is not None]


def players_of(players: Mapping[str, Strategy | str]) -> list[tuple[str, str | Callable[[_native.Moves], bytes]]]:
    if not isinstance(players, Mapping):
        raise TypeError('`players` gives each strategy a name\n  write it like players={"mine": function}')
    for name, player in players.items():
        if not isinstance(name, str) or not (isinstance(player, str) or callable(player)):
            raise TypeError(
                f"the player {name!r} is {player!r}\n  give a function or a policy's spelling, under a name"
            )
    return [(name, player if isinstance(player, str) else adapted(name, player)) for name, player in players.items()]


def count(key: str, number: int, least: int, most: int) -> int:
    if not least <= operator.index(number) <= most:
        raise ValueError(f"`{key}` cannot be {number}\n  give a whole number from {least} to {most:,}")
    return operator.index(number)
