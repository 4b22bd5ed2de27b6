"""The questions whose answers are reports, for many maps at once."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast, overload

from numpy.typing import NDArray

from . import _native
from ._arrays import nonzero, numbers, packed, thread_count
from ._batches import Errors, settled
from ._reports import CheckReport, KeysReport, Report, RoomsReport, RouteReport
from ._requests import (
    FLOOR_ROOMS,
    FLOOR_TILES,
    CheckOptions,
    Input,
    KeysOptions,
    Request,
    RoomsOptions,
    RouteOptions,
    Source,
    for_arrays,
    is_array,
    settle,
    tiles_of,
    to_input,
)
from ._requests import options as native_options

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Sources = Source | Iterable[Source]


@overload
def check_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Literal["raise"] = "raise",
    **options: Unpack[CheckOptions],
) -> list[CheckReport]: ...
@overload
def check_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Literal["return"],
    **options: Unpack[CheckOptions],
) -> list[CheckReport | Exception]: ...
def check_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Errors = "raise",
    **options: Unpack[CheckOptions],
) -> list[Any]:
    """`check` for every map of a 3-D array, a text, a file, a folder, or a list of those, on all cores.

    With `errors="return"`, a map that cannot be read gives its exception in its place.

    >>> [it.verdict for it in check_many([[[2, 0, 3]], [[2, 1, 3]]], tiles=".#@>")]
    ['safe', 'unwinnable']
    >>> [type(it).__name__ for it in check_many([[[2, 3]], [[2, 9]]], tiles=".#@>", errors="return")]
    ['CheckReport', 'ValueError']
    """
    return settled(_many(CheckReport, "check", sources, threads, dict(options)), errors)


@overload
def route_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Literal["raise"] = "raise",
    **options: Unpack[RouteOptions],
) -> list[RouteReport]: ...
@overload
def route_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Literal["return"],
    **options: Unpack[RouteOptions],
) -> list[RouteReport | Exception]: ...
def route_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Errors = "raise",
    **options: Unpack[RouteOptions],
) -> list[Any]:
    """`route` for many maps, as `check_many` takes them, or for the queries of a Moving AI scenario.

    >>> [it.steps for it in route_many(["@.>", "@#>"])]
    [2, None]
    """
    return settled(_many(RouteReport, "route", sources, threads, dict(options)), errors)


@overload
def keys_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Literal["raise"] = "raise",
    **options: Unpack[KeysOptions],
) -> list[KeysReport]: ...
@overload
def keys_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Literal["return"],
    **options: Unpack[KeysOptions],
) -> list[KeysReport | Exception]: ...
def keys_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Errors = "raise",
    **options: Unpack[KeysOptions],
) -> list[Any]:
    """`keys` for many maps, as `check_many` takes them.

    >>> [it.collected for it in keys_many(["@aA$", "@A$a"])]
    [1, 0]
    """
    return settled(_many(KeysReport, "keys", sources, threads, dict(options)), errors)


@overload
def rooms_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Literal["raise"] = "raise",
    **options: Unpack[RoomsOptions],
) -> list[RoomsReport]: ...
@overload
def rooms_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Literal["return"],
    **options: Unpack[RoomsOptions],
) -> list[RoomsReport | Exception]: ...
def rooms_many(
    sources: _Sources,
    *,
    threads: int | None = None,
    errors: Errors = "raise",
    **options: Unpack[RoomsOptions],
) -> list[Any]:
    """`rooms` for many maps, as `check_many` takes them.

    >>> [it.areas for it in rooms_many([[[1, 0, 1]], [[1, 1, 1]]])]
    [[1, 1], [3]]
    """
    keywords: dict[str, Any] = dict(options)
    if _is_stack(sources) and not options:
        count = thread_count(threads)
        found = _native.rooms_many(sources, count) or _native.rooms_many(nonzero(sources, 3), count)
        if found:
            reports = [RoomsReport(FLOOR_ROOMS, grid, None, areas) for grid, areas in found]
            return settled(reports, errors)
    if is_array(sources) and not keywords.get("world") and keywords.get("tiles") is None:
        if _is_stack(sources):
            sources, keywords["tiles"] = nonzero(sources, 3), FLOOR_TILES
        elif all(map(is_array, sources := list(cast(Iterable[Source], sources)))):
            sources, keywords["tiles"] = list(map(_floor, sources)), FLOOR_TILES
    return settled(_many(RoomsReport, "rooms", sources, threads, keywords), errors)


def _many(
    kind: type[Report], question: str, sources: Any, threads: int | None, keywords: dict[str, Any]
) -> list[Report | Exception]:
    given = settle(question, keywords)
    if _is_stack(sources):
        return _of_stack(kind, for_arrays(question, *given), numbers(sources, 3), threads)
    inputs = [_input(it, keywords) for it in (sources if is_array(sources) else [sources])]
    return _reports(kind, Request(question, given), list(enumerate(inputs)), threads)


def _of_stack(
    kind: type[Report],
    asked: tuple[Request, _native.Options, str],
    stack: NDArray[Any],
    threads: int | None,
) -> list[Report | Exception]:
    """Where the heart of an answer is quickly found, the rest waits until it is asked for."""
    (request, known, tiles), width = asked, stack.shape[2]
    maps = packed(stack, tiles)
    readable = [it if type(it) is bytes else b"" for it in maps]
    quick = _native.quick_many(request.question, known, (readable, width), thread_count(threads))
    grids = zip(readable, repeat(width))
    reports: list[Report | Exception] = list(map(kind, repeat(request), grids, repeat(None), quick))
    rest = [(place, _grid(maps[place], width)) for place, it in enumerate(quick) if not it]
    for (place, _), report in zip(rest, _reports(kind, request, rest, threads), strict=True):
        reports[place] = report
    return reports


def _reports(
    kind: type[Report],
    request: Request,
    inputs: list[tuple[int, Input | Exception]],
    threads: int | None,
) -> list[Report | Exception]:
    """Each input comes with its place in the batch."""
    readable = [it for _, it in inputs if not isinstance(it, Exception)]
    answers: list[list[_native.Answer | Exception]] = []
    # Text must not see the disk because a path is in the same list.
    for on_disk, alike in groupby(readable, lambda it: isinstance(it, Path | list)):
        known, count = native_options(request.given, on_disk), thread_count(threads)
        answers += _native.answers(request.question, known, list(alike), True, None, count)
    reports: list[Report | Exception] = []
    each = iter(answers)
    for place, source in inputs:
        if isinstance(source, Exception):
            reports.append(source)
            continue
        for index, answer in enumerate(next(each)):
            if not isinstance(answer, Exception):
                own = request._replace(place=index) if type(source) is not tuple else request
                reports.append(kind(own, source, answer))
            elif type(source) is tuple:
                reports.append(type(answer)(f"map {place}: {answer}"))
            else:
                reports.append(answer)
    return reports


def _is_stack(sources: object) -> bool:
    return hasattr(sources, "__array__")


def _grid(cells: bytes | Exception, width: int) -> Input | Exception:
    return cells if isinstance(cells, Exception) else (cells, width)


def _floor(source: Any) -> Any:
    """What is no array is left to fail in its place."""
    try:
        return nonzero(source, 2)
    except (TypeError, ValueError):
        return source


def _input(source: object, keywords: dict[str, Any]) -> Input | Exception:
    if is_array(source) and not keywords.get("world"):
        # What is wrong with the arguments is wrong for all maps, and is raised.
        tiles_of(keywords)
    try:
        return to_input(source, keywords)
    except (TypeError, ValueError) as error:
        return error
