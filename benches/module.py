"""Times each function of the Python module and its peers in turn, on one thread, and prints the ratios.

A cell of the table is the worst of three kinds of map, against the fastest peer on that kind.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import cc3d
import cv2
import numpy as np
from scipy import ndimage

import gridkeep
import module_peers as peers
from module_peers import TILES, Array, Cell

SIDES = {16: 400, 256: 6, 2048: 1}
"""How many maps of each side are timed."""
FAMILIES = ("noise", "caves", "maze")
QUERIES = 8
RANDOM = np.random.default_rng()


@dataclass
class Sample:
    """One map in each form."""

    floor: Array

    @cached_property
    def cells(self) -> Array:
        """Those of the largest region, as (x, y)."""
        labels = ndimage.label(self.floor)[0]
        return np.argwhere(labels == 1 + np.bincount(labels.ravel())[1:].argmax())[:, ::-1]

    def some(self, count: int) -> list[Cell]:
        return [(x, y) for x, y in RANDOM.choice(self.cells, count, replace=False).tolist()]

    @cached_property
    def ends(self) -> dict[str, tuple[Cell, Cell]]:
        sums, (start,) = self.cells.sum(axis=1), self.some(1)
        steps = gridkeep.distances(self.floor, start)
        y, x = divmod(int(np.where(steps <= 8, steps, 0).argmax()), len(steps))
        first, last = (tuple(self.cells[it].tolist()) for it in (sums.argmin(), sums.argmax()))
        return {"near": (start, (x, y)), "across": (first, last)}

    @cached_property
    def starts(self) -> list[Cell]:
        return self.some(QUERIES)

    @cached_property
    def columns(self) -> Array:
        return np.asfortranarray(self.floor)

    @cached_property
    def costs(self) -> Array:
        return np.asarray(self.floor * RANDOM.integers(1, 10, self.floor.shape, np.uint8))

    @cached_property
    def values(self) -> Array:
        """Patches of three values."""
        patches = RANDOM.integers(1, 4, (len(self.floor) // 4,) * 2, np.uint8)
        return np.asarray(self.floor * patches.repeat(4, 0).repeat(4, 1))

    @cached_property
    def weights(self) -> dict[bool, Array]:
        """For pyastar2d, with costs and without."""
        forms = {True: self.costs, False: self.floor}
        return {key: np.where(it, it, np.inf).astype(np.float32) for key, it in forms.items()}

    @cached_property
    def reals(self) -> Array:
        return self.costs.astype(np.float32)

    @cached_property
    def level(self) -> Array:
        level, things = 1 - self.floor, [peers.START, peers.EXIT, peers.KEY]
        things += [peers.DOOR] * 3 + [peers.TREASURE] * 2
        for (x, y), thing in zip(self.some(len(things)), things, strict=True):
            level[y, x] = thing
        return level

    @cached_property
    def crossing(self) -> Array:
        level = 1 - self.floor
        for (x, y), thing in zip(self.ends["across"], (peers.START, peers.EXIT), strict=True):
            level[y, x] = thing
        return level


def floor_of(family: str, side: int) -> Array:
    noise = RANDOM.random((side, side), np.float32)
    if family == "maze":
        # Each cell opens to the east or the south.
        floor = np.zeros((side, side), bool)
        opens_east = noise[::2, ::2] < 0.5
        opens_east[-1, :], opens_east[:, -1] = True, False
        floor[::2, ::2], floor[::2, 1::2], floor[1::2, ::2] = True, opens_east, ~opens_east
    else:
        floor = noise < 0.65 if family == "noise" else ndimage.uniform_filter(noise, 5) < 0.52
    is_usable = np.bincount(ndimage.label(floor)[0].ravel())[1:].max(initial=0) > 2 * side
    return floor.view(np.uint8) if is_usable else floor_of(family, side)


Call = Callable[[Sample], Any]


@dataclass
class Work:
    name: str
    own: Callable[..., Any]
    others: dict[str, Call]
    stack: Callable[[Sample], Array] | None = None
    """If `own` takes all the maps at once, their form."""
    is_same: bool = True
    """Whether the peers give the very same answer, which is then checked."""


def labelling() -> Iterator[Work]:
    def usual(form: Call, neighbours: int) -> dict[str, Call]:
        shape = ndimage.generate_binary_structure(2, neighbours // 4)
        return {
            "OpenCV": lambda it: cv2.connectedComponents(form(it), connectivity=neighbours)[0] - 1,
            "cc3d": lambda it: by_cc3d(form(it), connectivity=neighbours, binary_image=True),
            "SciPy": lambda it: ndimage.label(form(it), shape)[1],
        }

    def by_cc3d(array: Array, **options: Any) -> int:
        return int(cc3d.connected_components(array, return_N=True, **options)[1])

    label, floor = gridkeep.label, lambda it: it.floor
    yield Work("`label`", lambda it: label(it.floor)[1], usual(floor, 4))
    yield Work("`label`, 8 neighbours", lambda it: label(it.floor, 8)[1], usual(floor, 8))
    yield Work(
        "`label`, Fortran order", lambda it: label(it.columns)[1], usual(lambda it: it.columns, 4)
    )
    yield Work(
        "`label`, by value",
        lambda it: label(it.values, by_value=True)[1],
        {"cc3d": lambda it: by_cc3d(it.values, connectivity=4)},
    )
    yield Work(
        "`label`, wrapped",
        lambda it: label(it.floor, wrap="both")[1],
        {"cc3d": lambda it: by_cc3d(it.floor, connectivity=4, periodic_boundary=True)},
    )
    yield Work(
        "`label_many`", lambda it: gridkeep.label_many(it, threads=1)[1], usual(floor, 4), floor
    )
    areas: dict[str, Call] = {"OpenCV": lambda it: len(peers.opencv_areas(it.floor))}
    yield Work("`rooms`, areas", lambda it: len(gridkeep.rooms(it.floor).areas), areas)
    yield Work(
        "`rooms_many`, areas",
        lambda it: [len(each.areas) for each in gridkeep.rooms_many(it, threads=1)],
        areas,
        floor,
    )


def fields() -> Iterator[Work]:
    def row(name: str, count: int, neighbours: Any, has_costs: bool = False) -> Work:
        def own(it: Sample) -> Any:
            costs = it.costs if has_costs else None
            return gridkeep.distances(it.floor, it.starts[:count], neighbours, costs=costs)[
                it.starts[-1][::-1]
            ]

        def other(it: Sample) -> Any:
            costs = it.costs if has_costs else it.floor
            return peers.tcod_distances(costs, it.starts[:count], neighbours // 8)[
                it.starts[-1][::-1]
            ]

        return Work(name, own, {"tcod": other})

    yield row("`distances`", 1, 4)
    yield row("`distances`, 8 neighbours", 1, 8)
    yield row("`distances`, many starts", QUERIES - 1, 4)
    yield row("`distances`, costs", 1, 4, has_costs=True)
    spans: dict[str, Call] = {"SciPy and tcod": lambda it: peers.tcod_spans(it.floor)}
    yield Work("`spans`", lambda it: gridkeep.spans(it.floor), spans)
    yield Work("`spans_many`", partial(gridkeep.spans_many, threads=1), spans, lambda it: it.floor)


def searches(way: str, has_costs: bool = False) -> dict[str, Call]:
    return {
        "pyastar2d": lambda it: peers.astar(it.weights[has_costs], *it.ends[way]),
        "tcod": lambda it: peers.tcod_astar(it.costs if has_costs else it.floor, *it.ends[way]),
    }


def paths(way: str) -> Iterator[Work]:
    def steps(costs: Array, it: Sample, octile: bool = False) -> int | None:
        found = gridkeep.path(costs, *it.ends[way], octile)
        return found and len(found.cells) - 1

    def route(it: Sample) -> int:
        start, to = it.ends[way]
        return len(gridkeep.route(it.floor, tiles="#.", start=start, to=to).path) - 1

    octile: dict[str, Call] = {"tcod": lambda it: peers.tcod_astar(it.floor, *it.ends[way], 2**0.5)}
    # The paths of tcod are not always the shortest.
    yield Work(f"`path`, {way}", lambda it: steps(it.floor, it), searches(way), is_same=False)
    yield Work(
        f"`path`, {way}, costs", lambda it: steps(it.reals, it), searches(way, True), is_same=False
    )
    yield Work(
        f"`path`, {way}, octile", lambda it: steps(it.floor, it, True), octile, is_same=False
    )
    yield Work(f"`route`, {way}", route, searches(way), is_same=False)


def batches_of_paths() -> Iterator[Work]:
    def own(it: Sample) -> list[int | None]:
        found = gridkeep.paths(it.floor, it.starts[1:], it.starts[:-1], threads=1)
        return [each and len(each.cells) - 1 for each in found]

    def other(it: Sample) -> list[int]:
        return [peers.astar(it.weights[False], *ends) for ends in zip(it.starts[1:], it.starts)]

    def routes(stack: Array) -> list[int]:
        return [len(it.path) - 1 for it in gridkeep.route_many(stack, tiles=".#@>", threads=1)]

    yield Work("`paths`", own, {"pyastar2d": other})
    yield Work("`route_many`", routes, searches("across"), lambda it: it.crossing, is_same=False)


def levels() -> Iterator[Work]:
    def treasure(it: Sample) -> int:
        return int(np.count_nonzero(peers.opencv_reach(it.level) == peers.TREASURE))

    def verdicts(stack: Array) -> list[bool]:
        return [it.verdict == "safe" for it in gridkeep.check_many(stack, tiles=TILES, threads=1)]

    def collected(stack: Array) -> list[int]:
        return [it.collected for it in gridkeep.keys_many(stack, tiles=TILES, threads=1)]

    wins: dict[str, Call] = {"OpenCV": lambda it: peers.EXIT in peers.opencv_reach(it.level)}
    yield Work("`check`", lambda it: gridkeep.check(it.level, tiles=TILES).verdict == "safe", wins)
    yield Work("`check_many`", verdicts, wins, lambda it: it.level)
    yield Work(
        "`keys`", lambda it: gridkeep.keys(it.level, tiles=TILES).collected, {"OpenCV": treasure}
    )
    yield Work("`keys_many`", collected, {"OpenCV": treasure}, lambda it: it.level)
    yield Work(
        "`defend`, given columns",
        lambda it: gridkeep.defend(it.floor, 3, at=(2, 7, 12)).kills,
        {"plain Python": lambda it: peers.plain_kills(it.floor, 3, (2, 7, 12))},
    )


def measure(work: Work, samples: list[Sample], rounds: int) -> tuple[float, float, str]:
    """The ratio to the fastest peer, gridkeep's microseconds for a map, and that peer."""
    passes: dict[str, Callable[[], Any]] = {"": lambda: list(map(work.own, samples))}
    if work.stack:
        passes[""] = partial(work.own, np.stack(list(map(work.stack, samples))))
    for name, call in work.others.items():
        passes[name] = partial(lambda call: list(map(call, samples)), call)
    best, answers = dict.fromkeys(passes, float("inf")), {}
    # The first round also makes each map's forms.
    for _ in range(rounds + 1):
        for name, one_pass in passes.items():
            started = time.perf_counter()
            answers[name] = one_pass()
            best[name] = min(best[name], time.perf_counter() - started)
    assert not work.is_same or all(list(it) == list(answers[""]) for it in answers.values()), (
        work.name
    )
    own = best.pop("")
    peer = min(best, key=best.__getitem__)
    return best[peer] / own, 1e6 * own / len(samples), peer


def rates() -> None:
    """Of the work that has no peer but plain Python."""
    samples = [Sample(floor_of("noise", 16)) for _ in range(1000)]
    for work, count in [
        (
            Work(
                "`check`",
                lambda it: gridkeep.check(it.level, tiles=TILES).verdict == "safe",
                {"": lambda it: peers.plain_can_be_won(it.level)},
            ),
            1000,
        ),
        (
            Work(
                "`defend`",
                lambda it: gridkeep.defend(it.floor, 3).kills,
                {"": lambda it: peers.plain_defend(it.floor, 3)},
            ),
            10,
        ),
    ]:
        work.others = {"Python": work.others[""]}
        print(
            f"{work.name} at 16x16: {measure(work, samples[:count], 3)[0]:.0f} times plain Python"
        )

    # Stretches of ground at three heights, some with a gap before them.
    tops = RANDOM.integers(12, 15, (1000, 25)).repeat(8, axis=1)
    tops[(RANDOM.random((1000, 25)) < 0.4).repeat(8, axis=1) & (np.arange(200) % 8 < 2)] = 16
    platformers = (np.arange(16)[:, None] >= tops[:, None, :]).astype(np.int64)
    platformers[:, 11, 4], platformers[:, 11, 197] = peers.START, peers.EXIT
    dungeons = np.stack([it.level for it in samples] * 100)
    player = "[player]\nsize = [0.75, 1]\njump = { height = 3.5, distance = 6 }"
    for name, decide in [
        ("16x16", partial(gridkeep.check_many, dungeons)),
        ("16x16 with keys used up", partial(gridkeep.check_many, dungeons, spend_keys=True)),
        ("200x16 from the side", partial(gridkeep.check_many, platformers, legend=player)),
    ]:
        started = time.perf_counter()
        count = len(decide(tiles=TILES, threads=1))
        print(f"`check_many`, {name}: {count / (time.perf_counter() - started):,.0f} a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="words, one of which a row must have")
    parser.add_argument("--sides", type=int, nargs="+", default=list(SIDES), choices=SIDES)
    parser.add_argument("--each", action="store_true", help="give each kind of map its figure")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    samples = {
        side: [[Sample(floor_of(it, side)) for _ in range(SIDES[side])] for it in FAMILIES]
        for side in arguments.sides
    }
    print(f"| Times as fast | {' | '.join(f'{it}x{it}' for it in samples)} | Against |")
    print("|---" + "|--:" * len(samples) + "|---|")
    for work in [
        *labelling(),
        *fields(),
        *paths("near"),
        *paths("across"),
        *batches_of_paths(),
        *levels(),
    ]:
        if arguments.only and not any(word in work.name for word in arguments.only):
            continue
        cells, fastest = [], set()
        for side, families in samples.items():
            found = [measure(work, it, 7 if side < 1000 else 2) for it in families]
            shown = found if arguments.each else [min(found)]
            cells.append(", ".join(f"{ratio:.1f} ({duration(own)})" for ratio, own, _ in shown))
            fastest |= {peer for _, _, peer in shown}
        print(f"| {work.name} | {' | '.join(cells)} | {', '.join(sorted(fastest))} |", flush=True)
    if not arguments.only:
        rates()


def duration(microseconds: float) -> str:
    if microseconds >= 1000:
        return f"{microseconds / 1000:.{int(microseconds < 1e4)}f} ms"
    return f"{microseconds:.{int(microseconds < 10)}f} µs"


if __name__ == "__main__":
    main()
