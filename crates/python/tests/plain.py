"""Plain searches to test the module against."""

import numpy as np

FOUR = [(0, 1), (1, 0), (0, -1), (-1, 0)]
EIGHT = [*FOUR, (1, 1), (1, -1), (-1, 1), (-1, -1)]
TILES = ".#@>aAbB"


def distances(floor, start, moves=FOUR):
    steps = np.full(floor.shape, -1)
    steps[start[1], start[0]] = 0
    queue = [start]
    for x, y in queue:
        for u, v in ((x + dx, y + dy) for dx, dy in moves):
            inside = 0 <= v < floor.shape[0] and 0 <= u < floor.shape[1]
            if inside and floor[v, u] and steps[v, u] < 0:
                steps[v, u] = steps[y, x] + 1
                queue.append((u, v))
    return steps


def labels(values, moves, wrap):
    found, (height, width) = np.zeros(values.shape, int), values.shape
    for y, x in np.argwhere(values):
        queue, label = [] if found[y, x] else [(x, y)], found.max() + 1
        for u, v in queue:
            u, v = (
                u % width if wrap in ("x", "both") else u,
                v % height if wrap in ("y", "both") else v,
            )
            if (
                0 <= u < width
                and 0 <= v < height
                and values[v, u] == values[y, x]
                and not found[v, u]
            ):
                found[v, u] = label
                queue += [(u + dx, v + dy) for dx, dy in moves]
    return found


def spans(floor):
    seen, found = floor == 0, []
    for y, x in np.ndindex(floor.shape):
        if not seen[y, x]:
            steps = distances(floor, (x, y))
            seen |= steps >= 0
            v, u = np.unravel_index(steps.argmax(), steps.shape)
            found.append(distances(floor, (u, v)).max())
    return found


def fewest_steps(rows):
    """Over cells and sets of keys, to an exit."""
    cells = {(x, y): it for y, row in enumerate(rows) for x, it in enumerate(row) if it != "#"}
    first = (next(at for at, it in cells.items() if it == "@"), frozenset())
    steps, queue = {first: 0}, [first]
    for state in queue:
        (x, y), held = state
        if cells[x, y] == ">":
            return steps[state]
        for at in ((x + dx, y + dy) for dx, dy in FOUR):
            if (it := cells.get(at)) and (not it.isupper() or it.lower() in held):
                after = (at, held | {it} if it.islower() else held)
                if after not in steps:
                    steps[after] = steps[state] + 1
                    queue.append(after)
    return None


def rows(level, tiles=TILES):
    return ["".join(tiles[it] for it in row) for row in level]
