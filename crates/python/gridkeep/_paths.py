"""Questions about an array of what it costs to step onto each cell, in which 0 is wall."""

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, overload

from numpy.typing import ArrayLike

from . import _native
from ._arrays import as_costs, thread_count
from ._batches import Errors, settled
from ._floors import Neighbours
from ._native import ShortestPath

_Cell = Iterable[SupportsIndex]


def path(
    costs: ArrayLike, start: _Cell, goal: _Cell, octile: bool = False, *, neighbours: Neighbours = 4
) -> ShortestPath | None:
    """The cheapest path between two cells `(x, y)`, or `None` if there is no way.

    With `octile`, a diagonal step costs √2 times as much and cuts no corner. With `neighbours=8` it
    costs the same, and may pass between two walls.

    >>> found = path([[1, 9, 1], [1, 1, 1]], (0, 0), (2, 0))
    >>> found.cost, found.cells
    (4.0, [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)])
    >>> round(path([[1, 9, 1], [1, 1, 1]], (0, 0), (2, 0), octile=True).cost, 3)
    2.828
    """
    found = _native.path(costs, start, goal, neighbours, octile) or _native.path(
        as_costs(costs), start, goal, neighbours, octile
    )
    if found is None:
        raise ValueError("this map has no cells")
    return found[0]


@overload
def paths(
    costs: ArrayLike,
    starts: Iterable[_Cell],
    goals: Iterable[_Cell],
    octile: bool = False,
    *,
    neighbours: Neighbours = 4,
    threads: int | None = None,
    errors: Literal["raise"] = "raise",
) -> list[ShortestPath | None]: ...
@overload
def paths(
    costs: ArrayLike,
    starts: Iterable[_Cell],
    goals: Iterable[_Cell],
    octile: bool = False,
    *,
    neighbours: Neighbours = 4,
    threads: int | None = None,
    errors: Literal["return"],
) -> list[ShortestPath | Exception | None]: ...
def paths(
    costs: ArrayLike,
    starts: Iterable[_Cell],
    goals: Iterable[_Cell],
    octile: bool = False,
    *,
    neighbours: Neighbours = 4,
    threads: int | None = None,
    errors: Errors = "raise",
) -> list[Any]:
    """`path` from each start to its goal, on all cores. The map is prepared once.

    >>> paths([[1, 1, 0, 1]], [(0, 0), (0, 0)], [(1, 0), (3, 0)])
    [ShortestPath(cost=1.0, steps=1), None]
    """
    found = _native.paths(
        as_costs(costs), (starts, goals), neighbours, octile, thread_count(threads)
    )
    if found is None:
        raise ValueError("this map has no cells")
    return settled(found, errors)
