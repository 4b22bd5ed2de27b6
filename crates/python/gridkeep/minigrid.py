"""MiniGrid's environments, as they stand after `reset` or any step.

A level's player keeps all keys and walks through balls, but MiniGrid's agent carries one thing at a
time. So what cannot be won here cannot be won there, and a win holds there only once a play under that
rule is found. Otherwise the verdict is `undecided`, with the assumption `free-hands`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._reports import CheckReport
from ._requests import Input, Request, settle

__all__ = ["MiniGridReport", "check"]

_Cell = tuple[int, int]
_FREE_HANDS = "the agent can find room for the things that it must put down"
_NO_PLAY = (
    "undecided: no win was found in which the agent carries one thing at a time.\n"
    f"It is safe if {_FREE_HANDS}."
)


class MiniGridReport(CheckReport):
    """A verdict on an environment. The agent may start again, so one that can be won is `safe`."""

    __slots__ = ("_needs_hands",)

    def __init__(self, request: Request, grid: Input, needs_hands: bool) -> None:
        super().__init__(request, grid, request.answer(grid))
        self._needs_hands = needs_hands

    def _parse(self, answer: _native.Answer) -> dict[str, Any]:
        fields = super()._parse(answer)
        if self._needs_hands and fields["verdict"] == "safe":
            fields.update(verdict="undecided", likely="safe", winning_order=None)
            fields["assumes"].append(
                {
                    "about": "free-hands",
                    "message": _FREE_HANDS,
                    "otherwise": "unwinnable",
                    "rule": "",
                }
            )
        return fields

    def _lacks_a_play(self) -> bool:
        return any(it.about == "free-hands" for it in self.assumes)

    def __str__(self) -> str:
        return _NO_PLAY if self._lacks_a_play() else super().__str__()

    def explain(self, columns: int = 100) -> str:
        """The reasoning and the map, as `--explain` prints them."""
        text = super().explain(columns)
        return f"{_NO_PLAY}\n\nWith free hands:\n{text}" if self._lacks_a_play() else text

    def __repr__(self) -> str:
        return (
            f"MiniGridReport(verdict={self.verdict!r}, assumes={[it.about for it in self.assumes]})"
        )


@dataclass
class _Scene:
    agent: _Cell
    held: str | None
    """The colour of the key in hand, or "" for another thing."""
    boxed: str = ""
    """The colour of a key in a box in hand, which free hands could take out."""
    empty: set[_Cell] = field(default_factory=set)
    """Where a thing can be put down."""
    floor: set[_Cell] = field(default_factory=set)
    locks: dict[_Cell, str] = field(default_factory=dict)
    things: dict[_Cell, str] = field(default_factory=dict)
    """What can be picked up, each as for `held`."""
    goals: set[_Cell] = field(default_factory=set)
    prizes: set[_Cell] = field(default_factory=set)
    """The goals that are picked up."""


def check(env: Any, *, to: Iterable[int] | None = None) -> MiniGridReport:
    """Whether the agent can win, with no limit on its steps.

    The goal is the cell `to=(x, y)`, or else a green square, or else the environment's `obj` to pick up
    or its `door` to open. Lava is a wall, and a box is what it holds.
    """
    world = env.unwrapped
    if not hasattr(world, "carrying"):
        raise TypeError(f"expected an environment of MiniGrid, not {type(world).__name__}")
    if world.agent_pos is None or min(world.agent_pos) < 0:
        raise ValueError("this environment has no agent yet: call reset() first")
    scene = _read(world, to)
    if not _is_passable(scene, scene.agent):
        raise ValueError("the agent stands where its episode has ended")
    if not scene.goals:
        raise ValueError("this environment has no goal square, `obj` or `door`: give to=(x, y)")
    return MiniGridReport(
        *_request(scene, world.grid.width, world.grid.height), not _is_won_by_hand(scene)
    )


def _contents(thing: Any) -> Any:
    while thing is not None and thing.type == "box":
        thing = thing.contains
    return thing


def _key(thing: Any) -> str:
    return str(thing.color) if thing.type == "key" else ""


def _read(world: Any, to: Iterable[int] | None) -> _Scene:
    (x, y), held = world.agent_pos, world.carrying
    scene = _Scene((int(x), int(y)), None if held is None else _key(held))
    scene.boxed = _key(_contents(held)) if _contents(held) else ""
    cells = {
        (x, y): world.grid.get(x, y)
        for y in range(world.grid.height)
        for x in range(world.grid.width)
    }
    wanted = getattr(world, "obj", None) or getattr(world, "door", None)
    if to is not None:
        x, y = to
        if (x, y) not in cells:
            raise ValueError(f"to: {x},{y} is not on the map")
        scene.goals = {(x, y)}
    else:
        scene.goals = {at for at, it in cells.items() if it is not None and it.type == "goal"}
    if not scene.goals and wanted is not None:
        scene.goals = {at for at, it in cells.items() if it is wanted or _contents(it) is wanted}
        scene.goals |= {scene.agent} if held is wanted else set()
        scene.prizes = set() if wanted.type == "door" or held is wanted else scene.goals
    for at, outer in cells.items():
        thing = outer if at in scene.prizes else _contents(outer)
        if thing is None:
            scene.empty.add(at)
        elif any(thing is it for it in getattr(world, "obstacles", ())):
            scene.floor.add(at)
        elif outer.type == "box" and not thing.can_pickup():
            scene.things[at] = ""
        elif thing.type == "door" and thing.is_locked:
            scene.locks[at] = thing.color
        elif thing.can_pickup():
            scene.things[at] = _key(thing)
        elif thing.type == "door" or thing.can_overlap() and thing.type != "lava":
            # A green square that is not the goal still ends the episode.
            scene.floor |= {at} if thing.type != "goal" or at in scene.goals else set()
    return scene


def _request(scene: _Scene, width: int, height: int) -> tuple[Request, Input]:
    """The level with free hands. Each kind of cell gets a character, and a rule of the legend."""
    rules: dict[tuple[str, str], str] = {}

    def character(at: _Cell) -> str:
        if at in scene.goals and (at in scene.locks or _is_passable(scene, at)):
            kind = "exit", f', needs = "{scene.locks[at]}"' if at in scene.locks else ""
        elif at in scene.locks:
            kind = "door", f', needs = "{scene.locks[at]}"'
        elif scene.things.get(at):
            kind = "key", f', gives = "{scene.things[at]}"'
        else:
            return "." if _is_passable(scene, at) else "#"
        return rules.setdefault(kind, chr(ord("a") + len(rules)))

    cells = [character((x, y)) for y in range(height) for x in range(width)]
    tiles = ".#" + "".join(rules.values())
    listed = (
        f'{{ match = {{ character = "{it}" }}, role = "{role}"{more} }}'
        for (role, more), it in rules.items()
    )
    holding = f'holding = ["{key}"]' if (key := scene.held or scene.boxed) else ""
    legend = f"restart = true\n{holding}\nrule = [{', '.join(listed)}]"
    given = settle(
        "check", {"tiles": tiles, "legend": legend, "start": scene.agent, "goal": "exit"}
    )
    return Request("check", given), (bytes(map(tiles.index, cells)), width)


def _is_passable(scene: _Scene, at: _Cell) -> bool:
    return at in scene.empty or at in scene.floor or at in scene.things


def _around(cells: Iterable[_Cell]) -> set[_Cell]:
    return {(x + dx, y + dy) for x, y in cells for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))}


def _reach(start: _Cell, ground: set[_Cell]) -> set[_Cell]:
    reached, front = {start}, {start}
    while front := (_around(front) & ground) - reached:
        reached |= front
    return reached


def _is_won_by_hand(scene: _Scene) -> bool:
    """Looks for a play: fetch a thing, open what it opens, and put it where it is in nobody's way."""
    empty, floor, locks, things = (
        set(scene.empty),
        set(scene.floor),
        dict(scene.locks),
        dict(scene.things),
    )
    agent, held, moved = scene.agent, scene.held, set[_Cell]()
    while True:
        reached = _reach(agent, empty | floor)
        near = _around(reached)
        if opened := {at for at in near & locks.keys() if locks[at] == held}:
            floor |= opened
            locks = {at: colour for at, colour in locks.items() if at not in opened}
        elif scene.goals & reached or held is None and scene.prizes & near:
            return True
        elif held is not None:
            needed = near & (locks.keys() | things.keys())
            for at in sorted(reached & empty):
                stands = sorted(_around([at]) & reached)
                rest = _reach(stands[0], reached - {at}) if stands else set()
                if rest and len(rest) == len(reached) - 1 and needed <= _around(rest):
                    agent, things[at], held = stands[0], held, None
                    empty.remove(at)
                    moved.add(at)
                    break
            else:
                return False
        else:
            colours = {locks[at] for at in near & locks.keys()}
            at_hand = sorted(near & things.keys())
            useful = [at for at in at_hand if things[at] in colours] or [
                at for at in at_hand if at not in moved
            ]
            if not useful:
                return False
            held = things.pop(useful[0])
            empty.add(useful[0])
