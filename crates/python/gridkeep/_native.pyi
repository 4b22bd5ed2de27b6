from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "MAX_CELLS",
    "MAX_SIDE",
    "VERSION",
    "Answer",
    "Options",
    "answers",
    "defend",
    "distances",
    "drafts",
    "label",
    "label_small",
    "pack",
    "spans",
    "verdict",
    "verdicts",
]

VERSION: Final[str]
MAX_SIDE: Final[int]
MAX_CELLS: Final[int]

_Input: TypeAlias = bytes | tuple[bytes, int] | list[Path] | Path
_Quick: TypeAlias = Literal["safe", "softlock", "unwinnable"] | None

@final
class Options:
    def __new__(cls, on_disk: bool, given: dict[str, Any]) -> Options: ...

@final
class Answer:
    def json(self) -> str: ...
    def text(self) -> str: ...
    def explain(self, columns: int) -> str: ...
    def picture(self, kind: str) -> bytes: ...

def label(floor: NDArray[np.uint8], neighbours: int, out: NDArray[np.int32]) -> int: ...
def label_small(floor: object, neighbours: int) -> tuple[NDArray[np.int32], int] | None: ...
def distances(
    floor: NDArray[np.uint8], neighbours: int, x: int, y: int, out: NDArray[np.int32]
) -> None: ...
def spans(floor: NDArray[np.uint8], neighbours: int) -> list[int]: ...
def pack(array: NDArray[Any], tiles: int) -> list[bytes] | None: ...
def verdict(options: Options, cells: bytes, width: int) -> _Quick: ...
def verdicts(options: Options, maps: list[bytes], width: int, threads: int) -> list[_Quick]: ...
def answers(
    question: str,
    options: Options,
    inputs: Sequence[_Input],
    are_all_wanted: bool,
    index: int | None,
    threads: int,
) -> list[list[Answer]]: ...
def drafts(
    options: Options, input: _Input, is_strict: bool
) -> list[tuple[Path, str, list[str]]]: ...
def defend(
    options: Options, input: _Input, range: int, count: int, at: list[int] | None
) -> Answer: ...
