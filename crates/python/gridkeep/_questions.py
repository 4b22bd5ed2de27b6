"""The questions whose answers are reports."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from . import _native
from ._arrays import natural, nonzero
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
    FLOOR_ROOMS,
    FLOOR_TILES,
    CheckOptions,
    Input,
    KeysOptions,
    ReadingOptions,
    Request,
    RoomsOptions,
    RouteOptions,
    Source,
    View,
    for_arrays,
    for_walks,
    is_array,
    settle,
    to_input,
)
from ._requests import options as native_options

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Kind = TypeVar("_Kind", bound=Report | Inventory)
_VALUES = frozenset({"tiles", "view", "goal", "spend_keys", "octile", "time_limit", "memory_limit"})
"""The keywords that need no settling."""
_ENDS = frozenset({"tiles", "octile", "start", "to"})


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
    quick = index is None and _quickly(CheckReport, "check", source, options)
    return quick or _one(CheckReport, "check", source, index, dict(options))


def route(
    source: Source, *, index: int | None = None, **options: Unpack[RouteOptions]
) -> RouteReport:
    """The fewest steps that win a level. It takes what `check` does, and `to=(x, y)` and `team`.

    >>> report = route("a@A>")
    >>> report.steps, report.path[:2]
    (4, [Cell(x=1, y=0), Cell(x=0, y=0)])
    """
    quick = index is None and _quickly(RouteReport, "route", source, options)
    return quick or _one(RouteReport, "route", source, index, dict(options))


def keys(source: Source, *, index: int | None = None, **options: Unpack[KeysOptions]) -> KeysReport:
    """What can be collected on a level, or in a case of the contest's input.

    >>> keys("#$B@aA$#")
    KeysReport(collected=1, total=2)
    """
    quick = index is None and _quickly(KeysReport, "keys", source, options)
    return quick or _one(KeysReport, "keys", source, index, dict(options))


def rooms(
    source: Source, *, index: int | None = None, **options: Unpack[RoomsOptions]
) -> RoomsReport:
    """The rooms of a level or of a contest's castle. Without `tiles`, an array is as for `label`.

    >>> report = rooms([[1, 1, 0, 1]])
    >>> report.areas, report.best_wall
    ([2, 1], Wall(at=Cell(x=2, y=0), side=None, merged=4))
    """
    if not options and index is None and (found := _native.rooms(source)):
        return RoomsReport(FLOOR_ROOMS, found[0], None, found[1])
    keywords: dict[str, Any] = dict(options)
    if is_array(source) and not keywords.get("world") and keywords.get("tiles") is None:
        source, keywords["tiles"] = nonzero(source, 2), FLOOR_TILES
        if not options and index is None and (found := _native.rooms(source)):
            return RoomsReport(FLOOR_ROOMS, found[0], None, found[1])
    return _one(RoomsReport, "rooms", source, index, keywords)


def defend(
    enemies: Source,
    range: int | None = None,
    archers: int | None = None,
    *,
    at: Iterable[SupportsIndex] | None = None,
    time_limit: float = 60,
) -> DefendReport:
    """Where archers below the last row kill the most, or what they kill from the columns `at`.

    `enemies` is an array in which all but 0 is an enemy, or a contest's input, which has its own range.
    There are three archers unless you say otherwise.

    >>> defend([[1, 0, 1], [0, 0, 1]], range=1, archers=1)
    DefendReport(kills=2, archers=[2], optimal=True)
    """
    if is_array(enemies) == (range is None):
        raise TypeError("range= must be given with an array, and not with a contest's input")
    board: Input
    if is_array(enemies):
        cells = nonzero(enemies, 2)
        board = cells.tobytes(), cells.shape[1]
    else:
        board = to_input(enemies, {})
    columns = None if at is None else [natural("a column", it) for it in at]
    count = (
        natural("archers", 3 if archers is None else archers) if columns is None else len(columns)
    )
    if archers not in (None, count):
        raise TypeError(f"archers={archers} cannot apply, since at= has {count}")
    given = settle("defend", {"time_limit": time_limit})
    asked = natural("range", range or 0), count, columns
    request = Request("defend", given, board=asked)
    return DefendReport(
        request,
        board,
        *_native.defend(native_options(given, isinstance(board, Path)), board, *asked),
    )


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


def _quickly(kind: type[_Kind], question: str, source: Source, options: Any) -> _Kind | None:
    """The report on a usual array, of which only the heart is worked out at first."""
    if "tiles" not in options or "world" in options or not is_array(source):
        return None
    start = to = None
    if _VALUES.issuperset(options):
        request, known, _ = for_arrays(question, *options.items())
    elif question == "route" and _ENDS.issuperset(options):
        # A loop may give other ends each time, so the tiles are prepared without them.
        start, to = options.get("start"), options.get("to")
        known = for_walks(options["tiles"], options.get("octile"))
        request = Request(question, tuple(options.items()))
    else:
        request, known, _ = for_arrays(question, *settle(question, dict(options)))
    if not (found := _native.quick(question, known, source, start, to)):
        return None
    cells, quick = found
    return kind(request, cells, None if quick else request.answer(cells), quick)
