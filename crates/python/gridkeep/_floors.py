"""Questions about an array in which 0 is wall and all else floor.

The native functions take the usual arrays as they are, and give `None` for any other.
"""

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import as_costs, nonzero, numbers, thread_count

Neighbours = Literal[4, 8]
Wrap = Literal["x", "y", "both"]


def label(
    floor: ArrayLike,
    neighbours: Neighbours = 4,
    *,
    by_value: bool = False,
    wrap: Wrap | None = None,
) -> tuple[NDArray[np.int32], int]:
    """Numbers the regions from 1, in reading order, as `scipy.ndimage.label` does.

    With `by_value`, only equal values hang together. With `wrap`, those edges are neighbours.

    >>> labels, count = label([[1, 0, 1], [0, 1, 1]])
    >>> labels.tolist(), count
    ([[1, 0, 2], [0, 2, 2]], 2)
    >>> label([[1, 0, 1], [0, 1, 1]], neighbours=8)[1]
    1
    >>> label([[7, 5, 5, 7]], by_value=True, wrap="x")[0].tolist()
    [[1, 2, 2, 1]]
    """
    if found := _native.label(floor, neighbours, by_value, wrap):
        return found
    cells = _values(floor, 2) if by_value else nonzero(floor, 2)
    return _native.label(cells, neighbours, by_value, wrap) or (np.zeros(cells.shape, np.int32), 0)


def label_many(
    stack: ArrayLike,
    neighbours: Neighbours = 4,
    *,
    by_value: bool = False,
    wrap: Wrap | None = None,
    threads: int | None = None,
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """`label` for each map of a 3-D array, on all cores. Each map's labels start from 1.

    >>> labels, counts = label_many([[[1, 0, 1]], [[1, 1, 0]]])
    >>> labels.tolist(), counts.tolist()
    ([[[1, 0, 2]], [[1, 1, 0]]], [2, 1])
    """
    how = neighbours, by_value, wrap, thread_count(threads)
    if found := _native.label_many(stack, *how):
        return found
    cells = _values(stack, 3) if by_value else nonzero(stack, 3)
    nothing = np.zeros(cells.shape, np.int32), np.zeros(len(cells), np.int64)
    return _native.label_many(cells, *how) or nothing


def _values(given: object, dimensions: int) -> NDArray[Any]:
    """In a kind of number that keeps them apart."""
    array = numbers(given, dimensions)
    if array.dtype.kind == "f":
        return np.array(array, np.float64, order="C")
    return np.array(array, np.int32 if array.itemsize <= 4 else np.int64, order="C")


def distances(
    floor: ArrayLike,
    start: Iterable[SupportsIndex] | Iterable[Iterable[SupportsIndex]],
    neighbours: Neighbours = 4,
    *,
    costs: ArrayLike | None = None,
    octile: bool = False,
) -> NDArray[Any]:
    """The fewest steps to each cell from `(x, y)`, or from the nearest of a list of cells.

    It is -1 where no walk leads. With `costs` for stepping onto each cell, or with `octile` moves,
    the result is the least cost, as floats.

    >>> distances([[1, 0, 1], [1, 1, 1]], (0, 0)).tolist()
    [[0, -1, 4], [1, 2, 3]]
    >>> distances([[1, 1, 1, 1]], [(0, 0), (3, 0)], costs=[[1, 9, 2, 1]]).tolist()
    [[0.0, 9.0, 2.0, 0.0]]
    """
    if type(neighbours) is not int and np.ndim(neighbours) > 0:
        raise TypeError("the third argument is neighbours; give the costs as costs=")
    starts = start if hasattr(start, "__len__") else list(start)
    field: NDArray[Any] | None
    if costs is not None or octile:
        is_floor = nonzero(floor, 2)
        if costs is not None and np.shape(costs) != is_floor.shape:
            raise ValueError(f"costs has the shape {np.shape(costs)}, and floor {is_floor.shape}")
        cells = as_costs(is_floor if costs is None else np.where(is_floor, numbers(costs, 2), 0))
        field = _native.least_costs(cells, starts, neighbours, octile)
    elif (steps := _native.distances(floor, starts, neighbours)) is not None:
        return steps
    else:
        field = _native.distances(nonzero(floor, 2), starts, neighbours)
    if field is None:
        raise ValueError("this map has no cells")
    return field


def spans(floor: ArrayLike, neighbours: Neighbours = 4) -> list[int]:
    """For each region, the steps from the cell farthest from its first to the cell farthest from that.

    This is the "longest path" of gym-pcgrl. In a region without loops no two cells are farther
    apart; in any other, some may be up to twice as far.

    >>> each = spans([[0, 1, 0, 1], [1, 1, 1, 0]])
    >>> len(each), max(each, default=0)
    (2, 2)
    """
    if (found := _native.spans(floor, neighbours)) is not None:
        return found
    return _native.spans(nonzero(floor, 2), neighbours) or []


def spans_many(
    stack: ArrayLike, neighbours: Neighbours = 4, *, threads: int | None = None
) -> list[list[int]]:
    """`spans` for each map of a 3-D array, on all cores.

    >>> spans_many([[[1, 0, 1]], [[1, 1, 1]]])
    [[0, 0], [2]]
    """
    if found := _native.spans_many(stack, neighbours, thread_count(threads)):
        return found
    cells = nonzero(stack, 3)
    return _native.spans_many(cells, neighbours, thread_count(threads)) or [[] for _ in cells]
