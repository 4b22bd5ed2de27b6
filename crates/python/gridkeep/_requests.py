"""What was asked, in a form that can be asked again later or in another process."""

import functools
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict

from numpy.typing import ArrayLike

from . import _native
from ._arrays import grid

Source = str | bytes | os.PathLike[str] | Sequence[os.PathLike[str]] | ArrayLike
"""A map's text, a file's bytes, a path, or an array."""

Goal = Literal["exit", "treasure", "items", "floor", "plates", "maps"]
View = Literal["top", "side"]
Input = bytes | tuple[bytes, int] | list[Path] | Path


class ReadingOptions(TypedDict, total=False):
    """How a map is read. Each but `tiles` is the command's flag of that name; `format` is `--from`."""

    tiles: str | None
    legend: str | os.PathLike[str] | None
    format: str | None
    start: Sequence[int] | Literal["outside"] | None
    literal: bool
    max_cells: int
    world: bool


class RoomsOptions(ReadingOptions, total=False):
    dialect: Literal["boj", "usaco", "ioi", "poj"]


class KeysOptions(ReadingOptions, total=False):
    """`jump` is a height and a distance in cells, and says that the game is seen from the side."""

    view: View | None
    jump: Sequence[float] | None


class CheckOptions(KeysOptions, total=False):
    """`time_limit` is in seconds for each map, and `memory_limit` in megabytes."""

    goal: Goal | None
    spend_keys: bool
    octile: bool
    time_limit: float
    memory_limit: int


class RouteOptions(CheckOptions, total=False):
    to: Sequence[int] | tuple[str, int, int] | None
    team: bool


_ALLOWED = {
    "check": CheckOptions.__optional_keys__,
    "route": RouteOptions.__optional_keys__,
    "keys": KeysOptions.__optional_keys__,
    "rooms": RoomsOptions.__optional_keys__,
    "legend": ReadingOptions.__optional_keys__ - {"tiles", "world"},
    "defend": frozenset({"time_limit"}),
}
Given = tuple[tuple[str, Any], ...]


class Request(NamedTuple):
    """All but the map, so that many reports can share it."""

    question: str
    given: Given
    place: int | None = None
    """Which of the input's maps is meant, if it may have several."""
    board: tuple[int, int, list[int] | None] | None = None
    """For `defend`: the range, the archers and their columns."""

    def answer(self, source: Input) -> _native.Answer:
        known = options(self.given, isinstance(source, Path | list))
        if self.board is not None:
            return _native.defend(known, source, *self.board)[0]
        ((answer,),) = _native.answers(self.question, known, [source], False, self.place, 1)
        if isinstance(answer, Exception):
            raise answer
        return answer


FLOOR_TILES = "#."
FLOOR_ROOMS = Request("rooms", (("tiles", FLOOR_TILES),))
"""About an array of floor and wall."""


@functools.lru_cache(64)
def for_arrays(question: str, *given: tuple[str, Any]) -> tuple[Request, _native.Options, str]:
    """What a loop over arrays would otherwise work out again for each."""
    expect_known(question, dict(given))
    tiles = tiles_of(dict(given))
    return Request(question, given), options(given), tiles


@functools.lru_cache(64)
def for_walks(tiles: object, octile: object) -> _native.Options:
    return for_arrays("route", ("tiles", tiles), ("octile", octile))[1]


def settle(question: str, keywords: dict[str, Any]) -> Given:
    """The keyword arguments as a value that does not change, with a legend's file read."""
    expect_known(question, keywords)
    if (legend := keywords.get("legend")) is not None and not _is_toml(legend):
        keywords["legend"] = _legend_file(legend)
    for name in ("start", "to", "jump"):
        if isinstance(cell := keywords.get(name), Iterable) and not isinstance(cell, str):
            keywords[name] = tuple(cell)
    return tuple(keywords.items())


def expect_known(question: str, keywords: dict[str, Any]) -> None:
    if not keywords.keys() <= _ALLOWED[question]:
        name = min(keywords.keys() - _ALLOWED[question])
        raise TypeError(f"{question}() got an unexpected keyword argument '{name}'")
    if keywords.get("to") is not None and keywords.get("goal") is not None:
        raise TypeError("to= is the goal, so goal= cannot apply")
    if keywords.get("team") and keywords.get("start") is not None:
        raise TypeError("start= gives one player, so team= cannot apply")


def _is_toml(legend: object) -> bool:
    return isinstance(legend, str) and ("=" in legend or "\n" in legend or not legend)


def _legend_file(path: str | os.PathLike[str]) -> tuple[Path, bytes]:
    return Path(path), Path(path).read_bytes()


def options(given: Given, on_disk: bool = False) -> _native.Options:
    """Files may have changed since the last call, so only what is in memory is kept."""
    return _options(given, True) if on_disk else _kept_options(given, False)


def _options(given: Given, on_disk: bool) -> _native.Options:
    return _native.Options(on_disk, {name: value for name, value in given if name != "world"})


_kept_options = functools.lru_cache(64)(_options)


def is_array(source: object) -> bool:
    return not isinstance(source, str | bytes | os.PathLike)


def to_input(source: Any, keywords: dict[str, Any]) -> Input:
    if is_array(source) and not keywords.get("world"):
        return grid(source, tiles_of(keywords))
    if keywords.get("tiles") is not None:
        raise TypeError("tiles= is for arrays, and this is text or a file")
    if keywords.get("world"):
        return [Path(it) for it in ([source] if isinstance(source, str | os.PathLike) else source)]
    if isinstance(source, os.PathLike):
        return Path(source)
    if (
        isinstance(source, str)
        and "\n" not in source
        and os.path.exists(source)
        and any(map(str.isalpha, source))
    ):
        raise ValueError(f"a string is a map's text; for the file, give Path({source!r})")
    return source.encode() if isinstance(source, str) else bytes(source)


def tiles_of(keywords: dict[str, Any]) -> str:
    tiles = keywords.get("tiles")
    if not isinstance(tiles, str):
        raise TypeError('an array needs a string as tiles=, such as ".#@>aA" for the values 0 to 5')
    for name in ("dialect", "literal", "world"):
        if keywords.get(name):
            raise TypeError(f"{name}= is for text or a file, and this is an array")
    return tiles
