"""The questions whose answers are reports."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from itertools import groupby, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from . import _native
from ._arrays import natural, nonzero, numbers, packed
from ._files import write_whole
from ._reports import (
    CheckReport,
    DefendReport,
    Inventory,
    KeysReport,
    Report,
    RoomsReport,
    RouteReport,
)
from ._requests import (
    CheckOptions,
    Input,
    KeysOptions,
    ReadingOptions,
    Request,
    RoomsOptions,
    RouteOptions,
    Source,
    View,
    array_check,
    is_array,
    settle,
    tiles_of,
    to_input,
)
from ._requests import options as native_options

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Kind = TypeVar("_Kind", bound=Report | Inventory)
_VALUES = frozenset({"tiles", "view", "goal", "spend_keys", "time_limit", "memory_limit"})
"""The keywords that need no settling."""


def check(
    source: Source, *, index: int | None = None, **options: Unpack[CheckOptions]
) -> CheckReport:
    """Proves that a level can be won and cannot be lost by accident, or says why not.

    `source` is a map's text, a `Path`, or an array with `tiles=`, in which character number n is what
    the value n stands for. Of several maps in it, `index` chooses one. The options are those of
    `CheckOptions`: `tiles`, `legend`, `view`, `jump`, `goal`, `spend_keys`, `time_limit` and more.

    >>> check("#@.A.a>#").findings[0].message
    'key a at 5,0 is behind door A at 3,0, which it opens'
    >>> check([[2, 4, 5, 3]], tiles=".#@>aA")
    CheckReport(verdict='safe')
    """
    if index is None and "tiles" in options and "world" not in options and is_array(source):
        given = options.items() if _VALUES.issuperset(options) else settle("check", dict(options))
        (request, known, tiles), array = array_check(*given), numbers(source, 2)
        grid = packed(array, tiles)[0], array.shape[1]
        verdict = _native.verdict(known, *grid)
        return CheckReport(request, grid, None if verdict else request.answer(grid), verdict)
    return _one(CheckReport, "check", source, index, dict(options))


def check_many(
    sources: Source | Iterable[Source],
    *,
    threads: int | None = None,
    **options: Unpack[CheckOptions],
) -> list[CheckReport]:
    """`check` for every map of a 3-D array, a text, a file, a folder, or a list of those, on all cores.

    >>> [it.verdict for it in check_many([[[2, 0, 3]], [[2, 1, 3]]], tiles=".#@>")]
    ['safe', 'unwinnable']
    """
    keywords = dict(options)
    if not _is_stack(sources):
        return _many(CheckReport, "check", sources, threads, keywords)
    request, known, _ = array_check(*settle("check", keywords))
    maps, width = _stack(sources, keywords)
    grids, verdicts = (
        list(zip(maps, repeat(width))),
        _native.verdicts(known, maps, width, _threads(threads)),
    )
    hard = [grid for grid, verdict in zip(grids, verdicts, strict=True) if not verdict]
    answers = iter(_native.answers("check", known, hard, True, None, _threads(threads)))
    held = (None if verdict else next(answers)[0] for verdict in verdicts)
    return list(map(CheckReport, repeat(request), grids, held, verdicts))


def route(
    source: Source, *, index: int | None = None, **options: Unpack[RouteOptions]
) -> RouteReport:
    """The fewest steps that win a level. It takes what `check` does, and `to=(x, y)` and `team`.

    >>> report = route("a@A>")
    >>> report.steps, report.path[:2]
    (4, [Cell(x=1, y=0), Cell(x=0, y=0)])
    """
    return _one(RouteReport, "route", source, index, dict(options))


def keys(source: Source, *, index: int | None = None, **options: Unpack[KeysOptions]) -> KeysReport:
    """What can be collected on a level, or in a case of the contest's input.

    >>> keys("#$B@aA$#")
    KeysReport(collected=1, total=2)
    """
    return _one(KeysReport, "keys", source, index, dict(options))


def rooms(
    source: Source, *, index: int | None = None, **options: Unpack[RoomsOptions]
) -> RoomsReport:
    """The rooms of a level or of a contest's castle. Without `tiles`, an array is as for `label`.

    >>> report = rooms([[1, 1, 0, 1]])
    >>> report.areas, report.best_wall
    ([2, 1], Wall(at=Cell(x=2, y=0), side=None, merged=4))
    """
    keywords: dict[str, Any] = dict(options)
    if is_array(source) and not keywords.get("world") and keywords.get("tiles") is None:
        source, keywords["tiles"] = numbers(source, 2) != 0, "#."
    return _one(RoomsReport, "rooms", source, index, keywords)


def route_many(
    sources: Source | Iterable[Source],
    *,
    threads: int | None = None,
    **options: Unpack[RouteOptions],
) -> list[RouteReport]:
    """`route` for many maps, as `check_many` takes them."""
    return _many(RouteReport, "route", sources, threads, dict(options))


def keys_many(
    sources: Source | Iterable[Source],
    *,
    threads: int | None = None,
    **options: Unpack[KeysOptions],
) -> list[KeysReport]:
    """`keys` for many maps, as `check_many` takes them."""
    return _many(KeysReport, "keys", sources, threads, dict(options))


def rooms_many(
    sources: Source | Iterable[Source],
    *,
    threads: int | None = None,
    **options: Unpack[RoomsOptions],
) -> list[RoomsReport]:
    """`rooms` for many maps, as `check_many` takes them."""
    keywords: dict[str, Any] = dict(options)
    if _is_stack(sources) and keywords.get("tiles") is None:
        sources, keywords["tiles"] = numbers(sources, 3) != 0, "#."
    return _many(RoomsReport, "rooms", sources, threads, keywords)


def defend(
    enemies: Source,
    range: int | None = None,
    archers: int = 3,
    *,
    at: Iterable[SupportsIndex] | None = None,
    time_limit: float = 60,
) -> DefendReport:
    """Where archers below the last row kill the most, or what they kill from the columns `at`.

    `enemies` is an array in which all but 0 is an enemy, or a contest's input, which has its own range.

    >>> defend([[1, 0, 1], [0, 0, 1]], range=1, archers=1)
    DefendReport(kills=2, archers=[2], optimal=True)
    """
    if is_array(enemies) == (range is None):
        raise TypeError("range= must be given with an array, and not with a contest's input")
    board: Input
    if is_array(enemies):
        cells = nonzero(enemies)
        board = cells.tobytes(), cells.shape[1]
    else:
        board = to_input(enemies, {})
    columns = None if at is None else [natural("a column", it) for it in at]
    count = natural("archers", archers) if columns is None else len(columns)
    given = settle("defend", {"time_limit": time_limit})
    request = Request("defend", given, board=(natural("range", range or 0), count, columns))
    return DefendReport(request, board, request.answer(board))


def legend(
    source: str | bytes | os.PathLike[str],
    *,
    index: int | None = None,
    **options: Unpack[ReadingOptions],
) -> Inventory:
    """What is in a map, and what the legend makes of it.

    >>> [it["role"] for it in legend("#@.>#").things]
    ['wall', 'floor', 'exit', 'start']
    """
    return _one(Inventory, "legend", source, index, dict(options))


def init(
    *paths: str | os.PathLike[str], view: View | None = None, jump: Sequence[float] | None = None
) -> list[str]:
    """Writes or extends the `gridkeep.toml` of these level files and folders, as the command does.

    Returns the questions that are still open. The legend has each as a comment. If a level cannot
    be read, that is raised and nothing is written.
    """
    known = native_options((("view", view), ("jump", jump)), on_disk=True)
    still_open = []
    for path, text, questions in _native.drafts(known, [Path(it) for it in paths or "."], True):
        if not path.exists() or path.read_bytes() != text.encode():
            write_whole(path, text.encode())
        still_open += questions
    return still_open


def _one(
    kind: type[_Kind], question: str, source: Source, index: int | None, keywords: dict[str, Any]
) -> _Kind:
    request = Request(
        question, settle(question, keywords), None if index is None else natural("index", index)
    )
    given = to_input(source, keywords)
    return kind(request, given, request.answer(given))


def _many(
    kind: type[_Kind], question: str, sources: Any, threads: int | None, keywords: dict[str, Any]
) -> list[_Kind]:
    inputs: list[Input]
    if _is_stack(sources):
        maps, width = _stack(sources, keywords)
        inputs = [(cells, width) for cells in maps]
    else:
        inputs = [to_input(it, keywords) for it in (sources if is_array(sources) else [sources])]
    given = settle(question, keywords)
    answers: list[list[_native.Answer]] = []
    # Text must not see the disk because a path is in the same list.
    for on_disk, alike in groupby(inputs, lambda it: isinstance(it, Path | list)):
        known = native_options(given, on_disk)
        answers += _native.answers(question, known, list(alike), True, None, _threads(threads))
    return [
        kind(Request(question, given, index), source, answer)
        for source, each in zip(inputs, answers, strict=True)
        for index, answer in enumerate(each)
    ]


def _is_stack(sources: object) -> bool:
    return hasattr(sources, "__array__")


def _stack(sources: Any, keywords: dict[str, Any]) -> tuple[list[bytes], int]:
    stack = numbers(sources, 3)
    return packed(stack, tiles_of(keywords)), stack.shape[2]


def _threads(threads: int | None) -> int:
    return 0 if threads is None else max(natural("threads", threads), 1)
