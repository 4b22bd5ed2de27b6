"""A result for each of many maps, of which some may be exceptions."""

from typing import Any, Literal

Errors = Literal["raise", "return"]


def settled(results: list[Any], errors: Errors) -> list[Any]:
    """Raises the first exception, unless they are to be returned."""
    if errors not in ("raise", "return"):
        raise ValueError(f"errors must be raise or return, not {errors!r}")
    if errors == "raise" and any(issubclass(it, Exception) for it in set(map(type, results))):
        raise next(it for it in results if isinstance(it, Exception))
    return results
