"""Arrays as people have them, in the forms that the native module takes."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native

_MOST_MAPS = 1 << 26
_USUAL = frozenset(map(np.dtype, ["?", "u1", "i4", "i8", "f4", "f8"]))
"""What the native module takes as it is."""


def numbers(given: object, dimensions: int) -> NDArray[Any]:
    """Checks the type, the shape and the limits, before anything is copied."""
    if hasattr(given, "recordmask") and np.ma.is_masked(given):
        raise TypeError("this array has a mask; .filled(0) makes those cells 0")
    array = np.asarray(given)
    if array.dtype.kind not in "biuf":
        found = f"an array of {array.dtype}" if array.ndim else type(given).__name__
        raise TypeError(f"expected an array of integers, booleans or floats, not {found}")
    if array.ndim != dimensions:
        raise ValueError(f"expected a {dimensions}-D array, not one of the shape {array.shape}")
    if len(array) > _MOST_MAPS:
        raise ValueError(f"this array is {len(array)} long, but the limit is {_MOST_MAPS}")
    height, width = array.shape[-2:]
    if height > _native.MAX_SIDE or width > _native.MAX_SIDE or height * width > _native.MAX_CELLS:
        raise ValueError(
            f"this map is {width}x{height}, but the limit is {_native.MAX_SIDE} for a side"
            f" and {_native.MAX_CELLS} cells in all"
        )
    return array


def nonzero(given: object, dimensions: int) -> NDArray[np.bool_]:
    """A new array in the order of rows."""
    is_floor: NDArray[np.bool_] = np.not_equal(numbers(given, dimensions), 0, order="C")
    return is_floor


def as_costs(given: object) -> NDArray[Any]:
    array = numbers(given, 2)
    kind = array.dtype if array.dtype in _USUAL else np.dtype(np.float64)
    return np.require(array, kind, ("C", "A"))


def packed(array: NDArray[Any], tiles: str) -> list[bytes | Exception]:
    """The cells of each map of a 3-D array, or what is wrong with them."""
    maps = _native.pack(array, len(tiles))
    if maps is None:
        return packed(array.astype(np.uint8 if array.dtype.kind == "b" else np.float64), tiles)
    return maps


def grid(given: object, tiles: str) -> tuple[bytes, int]:
    """The cells of a 2-D array, and its width."""
    array = numbers(given, 2)
    (cells,) = packed(array, tiles)
    if isinstance(cells, Exception):
        raise cells
    return cells, array.shape[1]


def thread_count(threads: int | None) -> int:
    """0 is all cores."""
    return 0 if threads is None else max(natural("threads", threads), 1)


def natural(name: str, value: SupportsIndex) -> int:
    number = operator.index(value)
    if not 0 <= number < 1 << 31:
        raise ValueError(f"{name} cannot be {number}")
    return number
