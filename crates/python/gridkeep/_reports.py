"""Answers as objects. Their attributes are the fields of the command's JSON."""

import base64
import json
import os
from pathlib import Path
from typing import Any, ClassVar, Literal

from . import _native
from ._files import write_whole
from ._requests import Input, Request, options
from ._values import (
    Assumption,
    Cell,
    Finding,
    Press,
    Step,
    Verdict,
    Wall,
    cell,
    presses,
    steps,
    within,
)

_CELLS = _native.CellMaker(Cell)


class _Answer:
    """Its words and fields are made when they are first asked for."""

    __slots__ = ("_fields", "_held", "_input", "_quick", "_request", "_text")
    _shown: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self, request: Request, source: Input, held: _native.Answer | None = None, quick: Any = None
    ) -> None:
        """`quick` is the heart of the answer, if that is known without the rest."""
        self._request = request
        self._input = source
        self._held = held
        self._quick = quick
        self._fields: dict[str, Any] | None = None
        self._text: str | None = None

    def _answer(self) -> _native.Answer:
        if self._held is None:
            answer = self._request.answer(self._input)
            if self._fields is not None and self._fields != self._parse(answer):
                raise ValueError(
                    "this report came from a file that has changed, or from a search that was cut short"
                )
            self._held = answer
        return self._held

    def _parse(self, answer: _native.Answer) -> dict[str, Any]:
        return dict(json.loads(answer.json()))

    def _all(self) -> dict[str, Any]:
        if self._fields is None:
            self._fields = self._parse(self._answer())
        return self._fields

    def _get(self, name: str) -> Any:
        return self._all()[name]

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return dict(json.loads(json.dumps(self._all())))

    @property
    def name(self) -> str | None:
        """The map's title, if it has one."""
        return self._all().get("name")

    @property
    def file(self) -> str:
        return str(self._get("file"))

    @property
    def width(self) -> int:
        return int(self._get("width"))

    @property
    def height(self) -> int:
        return int(self._get("height"))

    @property
    def warnings(self) -> list[str]:
        """What was not understood of the map's file."""
        return list(self._all().get("warnings", ()))

    def __str__(self) -> str:
        if self._text is None:
            self._text = self._answer().text().rstrip("\n")
        return self._text

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._shown)
        return f"{type(self).__name__}({shown})"

    def __getstate__(self) -> dict[str, Any]:
        if self._held is not None:
            self._all(), str(self)
        names = (name for kind in type(self).__mro__ for name in getattr(kind, "__slots__", ()))
        return {name: None if name == "_held" else getattr(self, name) for name in names}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)


class Inventory(_Answer):
    """What is in a map, and what the legend makes of it."""

    __slots__ = ()
    _shown = ("file", "width", "height")

    @property
    def things(self) -> list[dict[str, Any]]:
        return list(self.to_dict()["things"])

    @property
    def draft(self) -> str:
        """The legend that `init` would write for the map's file."""
        known = options(self._request.given, isinstance(self._input, Path))
        return _native.drafts(known, self._input, False)[0][1]


class Report(_Answer):
    """An answer about one map. `str` gives the command's words, and a notebook shows its picture."""

    __slots__ = ()

    def explain(self, columns: int = 100) -> str:
        """The reasoning and the map, as `--explain` prints them."""
        return self._answer().explain(max(columns, 1))

    def picture(self, kind: Literal["svg", "png", "html"] = "svg") -> bytes:
        return self._answer().picture(kind)

    def draw(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to a `.svg`, `.png` or `.html` file, whole or not at all."""
        write_whole(path, self._answer().picture(Path(path).suffix[1:].lower()))

    def _repr_html_(self) -> str | None:
        """As an image, so that the ids and styles of two pictures cannot meet."""
        try:
            picture = base64.b64encode(self.picture()).decode()
        except (OSError, ValueError):
            return None
        return f'<img src="data:image/svg+xml;base64,{picture}" alt="A map with its answer">'


class _Played(Report):
    __slots__ = ()

    @property
    def goal(self) -> str:
        return str(self._get("goal"))

    @property
    def findings(self) -> list[Finding]:
        return [
            Finding(
                it["code"], it["severity"], it["message"], it["at"] and cell(it["at"]), within(it)
            )
            for it in self._get("findings")
        ]

    @property
    def assumes(self) -> list[Assumption]:
        """What is open about the game. While anything is, the answer is not proven."""
        return [
            Assumption(it["about"], it["message"], it["otherwise"], it["rule"])
            for it in self._get("assumes")
        ]


class CheckReport(_Played):
    """Whether a level can be won, and whether it can be lost."""

    __slots__ = ()
    _shown = ("verdict",)

    @property
    def verdict(self) -> Verdict:
        verdict: Verdict = self._quick or self._get("verdict")
        return verdict

    @property
    def likely(self) -> Verdict | None:
        """While anything is open, the verdict under the guesses, if there is anything to go by."""
        likely: Verdict | None = None if self._quick else self._get("likely")
        return likely

    @property
    def winning_order(self) -> list[Step] | None:
        return None if (order := self._get("winning_order")) is None else steps(order)

    @property
    def losing_order(self) -> list[Step] | None:
        return None if (order := self._get("losing_order")) is None else steps(order)

    @property
    def winning_presses(self) -> list[Press] | None:
        """Seen from the side, a win that can be replayed frame by frame."""
        return presses(self._all().get("winning_presses"))

    @property
    def losing_presses(self) -> list[Press] | None:
        return presses(self._all().get("losing_presses"))


class RouteReport(_Played):
    """The fewest steps that win a level, or the least cost."""

    __slots__ = ()

    def __repr__(self) -> str:
        cost = "" if self.cost == self.steps else f"cost={self.cost}, "
        return f"RouteReport(steps={self.steps}, {cost}optimal={self.optimal})"

    @property
    def steps(self) -> int | None:
        """`None` if no route was found."""
        return self._quick.steps if self._quick else self._all().get("steps")

    @property
    def cost(self) -> float | None:
        """On plain ground it equals `steps`."""
        return float(f"{self._quick.cost:.12g}") if self._quick else self._all().get("cost")

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no route costs less."""
        return bool(self._quick or self._get("optimal"))

    @property
    def lower_bound(self) -> float | None:
        """No route costs less. `None` if it is proven that there is no route."""
        return self._all().get("lower_bound")

    @property
    def path(self) -> list[Cell]:
        if self._quick:
            return _CELLS.cells(self._quick)
        return [cell(it) for it in self._get("path") or ()]

    @property
    def paths(self) -> list[list[Cell]]:
        """One for each player of a team."""
        return [[cell(it) for it in path] for path in self._all().get("paths", ())] or [self.path]

    @property
    def events(self) -> list[Step]:
        return steps(self._get("events") or [])

    @property
    def moves(self) -> str | None:
        """On a level of crates, the route in Sokoban's letters."""
        return self._all().get("moves")

    @property
    def presses(self) -> list[Press] | None:
        """Seen from the side, the route frame by frame. Its `steps` are then frames."""
        return presses(self._all().get("presses"))

    @property
    def seconds(self) -> float | None:
        """Seen from the side, how long the route takes, if the running speed is known."""
        return self._all().get("seconds")


class KeysReport(Report):
    """What can be collected behind keys and doors."""

    __slots__ = ()
    _shown = ("collected", "total")

    @property
    def collected(self) -> int:
        return int(self._quick[0] if self._quick else self._get("treasure")["collected"])

    @property
    def total(self) -> int:
        return int(self._quick[1] if self._quick else self._get("treasure")["total"])

    @property
    def reachable_cells(self) -> int:
        return int(self._get("reachable_cells"))

    @property
    def is_upper_bound(self) -> bool:
        """Whether no single play may collect so much, as where doors use keys up."""
        return bool(self._all().get("is_upper_bound"))

    @property
    def rounds(self) -> list[dict[str, Any]]:
        return list(self.to_dict()["rounds"])

    @property
    def missed(self) -> list[dict[str, Any]]:
        return list(self.to_dict()["missed"])


class RoomsReport(Report):
    """How many rooms there are, how large, and which wall to remove."""

    __slots__ = ()
    _shown = ("rooms", "largest", "best_wall")

    @property
    def rooms(self) -> int:
        return int(self._get("rooms")) if self._quick is None else len(self._quick)

    @property
    def largest(self) -> int:
        return int(self._get("largest")) if self._quick is None else max(self._quick, default=0)

    @property
    def areas(self) -> list[int]:
        """In the order of `label`."""
        return list(self._get("areas") if self._quick is None else self._quick)

    @property
    def best_wall(self) -> Wall | None:
        wall = self._get("best_wall")
        return Wall(cell(wall["at"]), wall["side"], wall["merged"]) if wall else None


class DefendReport(Report):
    """Where archers kill the most."""

    __slots__ = ()
    _shown = ("kills", "archers", "optimal")

    @property
    def kills(self) -> int:
        return int(self._get("kills") if self._quick is None else self._quick)

    @property
    def enemies(self) -> int:
        return int(self._get("enemies"))

    @property
    def archers(self) -> list[int]:
        """Their columns."""
        return list(self._get("archers"))

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no placement kills more."""
        return bool(self._get("optimal"))

    @property
    def upper_bound(self) -> int:
        return int(self._get("upper_bound"))

    @property
    def shots(self) -> list[dict[str, Any]]:
        return list(self.to_dict()["shots"])
