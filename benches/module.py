"""Times the Python module and what people call instead, in turn, and prints the ratios."""

import time
import timeit
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import cc3d
import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

import gridkeep

Array = NDArray[Any]
TILES = ".#@>aA"
FOUR = ((0, 1), (1, 0), (0, -1), (-1, 0))
RANDOM = np.random.default_rng(1)
PEERS: dict[str, Callable[[Array], object]] = {
    "OpenCV": partial(cv2.connectedComponents, connectivity=4),
    "cc3d": partial(cc3d.connected_components, connectivity=4, binary_image=True),
    "SciPy": ndimage.label,
}


def microseconds(calls: list[Callable[[Array], object]], maps: Array) -> list[float]:
    """For each call, the best of nine passes over the maps, per map."""
    arrays = list(maps)

    def one_pass(call: Callable[[Array], object]) -> None:
        for array in arrays:
            call(array)

    rounds = [[timeit.timeit(partial(one_pass, it), number=1) for it in calls] for _ in range(9)]
    return [1e6 * min(times) / len(arrays) for times in zip(*rounds, strict=True)]


def levels(count: int) -> Array:
    cells = (RANDOM.random((count, 256), np.float32) < 0.3).astype(np.int64)
    places = RANDOM.random((count, 256), np.float32).argpartition(8)[:, :8]
    np.put_along_axis(cells, places, np.array([2, 3, 4, 4, 5, 5, 5, 5]), axis=1)
    return cells.reshape(count, 16, 16)


def platformers(count: int) -> Array:
    """Levels of 200x16: stretches of ground at three heights, some with a gap before them."""
    tops = RANDOM.integers(12, 15, (count, 25)).repeat(8, axis=1)
    gaps = (RANDOM.random((count, 25)) < 0.4).repeat(8, axis=1) & (np.arange(200) % 8 < 2)
    tops[gaps] = 16
    cells = (np.arange(16)[:, None] >= tops[:, None, :]).astype(np.int64)
    cells[:, 11, 4], cells[:, 11, 197] = 2, 3
    return cells


def can_be_won(level: Array) -> bool:
    """A search over cells and whether the key is held."""
    rows, ((y, x),) = level.tolist(), np.argwhere(level == 2).tolist()
    seen, queue = {(x, y, False)}, deque([(x, y, False)])
    while queue:
        x, y, has_key = queue.popleft()
        for u, v in ((x + dx, y + dy) for dx, dy in FOUR):
            if 0 <= u < 16 and 0 <= v < 16 and (it := rows[v][u]) != 1 and (it != 5 or has_key):
                if it == 3:
                    return True
                if (state := (u, v, has_key or it == 4)) not in seen:
                    seen.add(state)
                    queue.append(state)
    return False


def flood(rows: list[list[int]], x: int, y: int) -> Array:
    """The steps to each cell, kept in an array as gym-pcgrl keeps them."""
    steps, queue = np.full((len(rows), len(rows[0])), -1), deque([(x, y)])
    steps[y][x] = 0
    while queue:
        x, y = queue.popleft()
        for u, v in ((x + dx, y + dy) for dx, dy in FOUR):
            if 0 <= u < len(rows[0]) and 0 <= v < len(rows) and rows[v][u] and steps[v][u] < 0:
                steps[v][u] = steps[y][x] + 1
                queue.append((u, v))
    return steps


def regions_and_longest_path(floor: Array) -> tuple[int, int]:
    rows, seen, regions, longest = floor.tolist(), floor == 0, 0, 0
    for y, x in np.argwhere(floor).tolist():
        if not seen[y][x]:
            steps = flood(rows, x, y)
            seen |= steps >= 0
            v, u = divmod(int(steps.argmax()), len(rows[0]))
            regions, longest = regions + 1, max(longest, int(flood(rows, u, v).max()))
    return regions, longest


def by_spans(floor: Array) -> tuple[int, int]:
    spans = gridkeep.spans(floor)
    return len(spans), max(spans, default=0)


def main() -> None:
    cv2.setNumThreads(1)
    print("| Work | gridkeep, µs | Against | µs | Ratio |\n|---|--:|---|--:|--:|")

    def row(work: str, own: float, peer: str, theirs: float) -> None:
        print(f"| {work} | {own:.1f} | {peer} | {theirs:.1f} | {theirs / own:.1f} |")

    for side, count in [(16, 2000), (256, 40), (1024, 4), (4096, 1)]:
        noise = RANDOM.random((count, side, side), np.float32)
        caves = ndimage.uniform_filter(noise, (1, 7, 7)) < 0.51
        for family, floor in [("noise", noise < 0.6), ("caves", caves)]:
            own, *others = microseconds([gridkeep.label, *PEERS.values()], floor.view(np.uint8))
            fastest = min(zip(PEERS, others, strict=True), key=lambda it: it[1])
            row(f"`label`, {side}x{side}, {family}", own, *fastest)

    maps, check = levels(1000), partial(gridkeep.check, tiles=TILES)
    assert all(can_be_won(it) == (check(it).verdict == "safe") for it in maps)
    own, theirs = microseconds([check, can_be_won], maps)
    row("`check`, 16x16", own, "a search in Python", theirs)

    maps = (RANDOM.random((200, 14, 14)) < 0.5).astype(np.uint8)
    assert all(regions_and_longest_path(it) == by_spans(it) for it in maps)
    own, theirs = microseconds([by_spans, regions_and_longest_path], maps)
    row("`spans`, 14x14", own, "two searches in Python for each region", theirs)

    stack = levels(100_000)
    for spend_keys in (False, True):
        times = []
        for _ in range(5):
            started = time.perf_counter()
            gridkeep.check_many(stack, tiles=TILES, spend_keys=spend_keys)
            times.append(time.perf_counter() - started)
        print(f"check_many with {spend_keys=}: {len(stack) / min(times):,.0f} levels a second")

    stack = platformers(1000)
    legend = "[player]\nsize = [0.75, 1]\njump = { height = 3.5, distance = 6 }"
    decide = partial(gridkeep.check_many, stack, tiles=TILES, legend=legend, threads=1)
    seconds = min(timeit.repeat(decide, number=1, repeat=5))
    print(f"check_many from the side, on one thread: {len(stack) / seconds:,.0f} levels a second")


if __name__ == "__main__":
    main()
