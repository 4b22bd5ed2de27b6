from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "MAX_CELLS",
    "MAX_SIDE",
    "VERSION",
    "Answer",
    "CellMaker",
    "Options",
    "ShortestPath",
    "answers",
    "defend",
    "distances",
    "drafts",
    "label",
    "label_many",
    "least_costs",
    "pack",
    "path",
    "paths",
    "quick",
    "quick_many",
    "rooms",
    "rooms_many",
    "spans",
    "spans_many",
]

VERSION: Final[str]
MAX_SIDE: Final[int]
MAX_CELLS: Final[int]

_Input: TypeAlias = bytes | tuple[bytes, int] | list[Path] | Path
_Rooms: TypeAlias = tuple[tuple[bytes, int], list[int]]

@final
class Options:
    def __new__(cls, on_disk: bool, given: dict[str, Any]) -> Options: ...

@final
class Answer:
    def json(self) -> str: ...
    def text(self) -> str: ...
    def explain(self, columns: int) -> str: ...
    def picture(self, kind: str) -> bytes: ...

@final
class CellMaker:
    def __new__(cls, kind: type[tuple[int, int]]) -> CellMaker: ...
    def cells(self, path: ShortestPath) -> list[Any]: ...

@final
class ShortestPath:
    def __new__(cls, cost: float, cells: Sequence[tuple[int, int]]) -> ShortestPath: ...
    @property
    def cost(self) -> float: ...
    @property
    def cells(self) -> list[tuple[int, int]]: ...
    @property
    def steps(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __getnewargs__(self) -> tuple[float, list[tuple[int, int]]]: ...

def label(
    floor: object, neighbours: int, by_value: bool, wrap: str | None
) -> tuple[NDArray[np.int32], int] | None: ...
def label_many(
    stack: object, neighbours: int, by_value: bool, wrap: str | None, threads: int
) -> tuple[NDArray[np.int32], NDArray[np.int64]] | None: ...
def distances(floor: object, starts: object, neighbours: int) -> NDArray[np.int32] | None: ...
def spans(floor: object, neighbours: int) -> list[int] | None: ...
def spans_many(stack: object, neighbours: int, threads: int) -> list[list[int]] | None: ...
def rooms(floor: object) -> _Rooms | None: ...
def rooms_many(stack: object, threads: int) -> list[_Rooms] | None: ...
def path(
    costs: object, start: object, goal: object, neighbours: int, octile: bool
) -> tuple[ShortestPath | None] | None: ...
def paths(
    costs: object, ends: tuple[object, object], neighbours: int, octile: bool, threads: int
) -> list[ShortestPath | Exception | None] | None: ...
def least_costs(
    costs: object, starts: object, neighbours: int, octile: bool
) -> NDArray[np.float64] | None: ...
def pack(array: NDArray[Any], tiles: int) -> list[bytes | Exception] | None: ...
def quick(
    question: str, options: Options, array: object, start: object, to: object
) -> tuple[tuple[bytes, int], object] | None: ...
def quick_many(
    question: str, options: Options, stack: tuple[list[bytes], int], threads: int
) -> list[object]: ...
def answers(
    question: str,
    options: Options,
    inputs: Sequence[_Input],
    are_all_wanted: bool,
    index: int | None,
    threads: int,
) -> list[list[Answer | Exception]]: ...
def drafts(
    options: Options, input: _Input, is_strict: bool
) -> list[tuple[Path, str, list[str]]]: ...
def defend(
    options: Options, input: _Input, range: int, count: int, at: list[int] | None
) -> tuple[Answer, int]: ...
