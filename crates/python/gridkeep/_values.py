"""The parts of a report."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Verdict = Literal["safe", "softlock", "unwinnable", "undecided"]


class Cell(NamedTuple):
    """A column and a row, from 0. In an array it is `[y, x]`."""

    x: int
    y: int


@dataclass(frozen=True)
class Finding:
    """Something that is wrong with a level, or may be."""

    code: str
    severity: Literal["error", "warning"]
    message: str
    at: Cell | None
    within: tuple[str, Cell] | None = field(default=None, repr=False)
    """In a world, the map and the cell there. `at` is then the place in the picture."""


@dataclass(frozen=True)
class Assumption:
    """An open question, the verdict if its guess is wrong, and the TOML that settles it."""

    about: str
    message: str
    otherwise: Verdict
    rule: str


@dataclass(frozen=True)
class Step:
    """Something that the player does on a cell, such as `take` or `open`."""

    action: str
    at: Cell
    direction: str | None
    within: tuple[str, Cell] | None = field(default=None, repr=False)
    """As for a `Finding`."""


class Press(NamedTuple):
    """What a platformer's player does, such as `right+jump`, and for how many frames."""

    press: str
    frames: int


@dataclass(frozen=True)
class Wall:
    """The `side` of a castle's cell, or with `None` the cell itself, and the room without it."""

    at: Cell
    side: str | None
    merged: int


def cell(fields: dict[str, Any]) -> Cell:
    return Cell(fields["x"], fields["y"])


def within(fields: dict[str, Any]) -> tuple[str, Cell] | None:
    return (fields["in"]["level"], cell(fields["in"])) if fields.get("in") else None


def steps(order: list[dict[str, Any]]) -> list[Step]:
    return [Step(it["action"], cell(it), it.get("direction"), within(it)) for it in order]


def presses(held: list[dict[str, Any]] | None) -> list[Press] | None:
    return None if held is None else [Press(it["press"], it["frames"]) for it in held]
