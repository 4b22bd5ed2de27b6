"""What people call instead of each function of the module. The peers have a map in their own form."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import cv2
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from scipy import ndimage

Array = NDArray[Any]
Cell = tuple[int, int]
FAR = np.iinfo(np.int32).max
FLOOR, WALL, START, EXIT, KEY, DOOR, TREASURE = range(7)
TILES = ".#@>aA$"


def astar(weights: Array, start: Cell, goal: Cell, diagonal: bool = False) -> int:
    return len(pyastar2d.astar_path(weights, start[::-1], goal[::-1], allow_diagonal=diagonal)) - 1


def tcod_astar(costs: Array, start: Cell, goal: Cell, diagonal: float = 0) -> int:
    """Its diagonal steps may cut corners."""
    return len(tcod.path.AStar(costs, diagonal).get_path(*start[::-1], *goal[::-1]))


def tcod_distances(costs: Array, starts: Sequence[Cell], diagonal: int = 0) -> Array:
    field = np.full(costs.shape, FAR, np.int32)
    for x, y in starts:
        field[y, x] = 0
    tcod.path.dijkstra2d(field, costs, 1, diagonal, out=field)
    return field


def tcod_spans(floor: Array) -> list[int]:
    labels, spans = ndimage.label(floor)[0], []
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        region = (labels[box] == label).view(np.uint8)
        far = int(region.argmax())
        for _ in range(2):
            field = tcod_distances(region, [divmod(far, region.shape[1])[::-1]]) * region
            far = int(field.argmax()) if field.any() else far
        spans.append(int(field.flat[far]))
    return spans


def opencv_areas(floor: Array) -> Array:
    areas: Array = cv2.connectedComponentsWithStats(floor, connectivity=4)[2][1:, cv2.CC_STAT_AREA]
    return areas


def opencv_reach(level: Array) -> Array:
    """The tiles that can be come to, by one flood fill without the key and one with it."""
    y, x = divmod(int((level == START).argmax()), level.shape[1])
    is_open = ((level != WALL) & (level != DOOR)).view(np.uint8)
    cv2.floodFill(is_open, None, (x, y), (2,))
    reached: Array = level[is_open == 2]
    if KEY in reached:
        is_open = (level != WALL).view(np.uint8)
        cv2.floodFill(is_open, None, (x, y), (2,))
        reached = level[is_open == 2]
    return reached


def plain_can_be_won(level: Array) -> bool:
    """A search over cells and whether the key is held, as one writes it in Python."""
    rows, ((y, x),) = level.tolist(), np.argwhere(level == START).tolist()
    seen, queue = {(x, y, False)}, deque([(x, y, False)])
    while queue:
        x, y, has_key = queue.popleft()
        for u, v in ((x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)):
            if 0 <= u < len(rows[0]) and 0 <= v < len(rows) and (it := rows[v][u]) != WALL:
                state = u, v, has_key or it == KEY
                if it == EXIT:
                    return True
                if (it != DOOR or has_key) and state not in seen:
                    seen.add(state)
                    queue.append(state)
    return False


def plain_kills(enemies: Array, reach: int, columns: Sequence[int]) -> int:
    rows, kills = enemies.tolist(), 0
    aims = [(far - abs(dx), dx) for far in range(1, reach + 1) for dx in range(1 - far, far)]
    for wall in range(len(rows), 0, -1):
        targets = set()
        for x in columns:
            for dy, dx in aims:
                if dy <= wall and 0 <= x + dx < len(rows[0]) and rows[wall - dy][x + dx]:
                    targets.add((wall - dy, x + dx))
                    break
        kills += len(targets)
        for y, x in targets:
            rows[y][x] = 0
    return kills


def plain_defend(enemies: Array, reach: int) -> int:
    return max(plain_kills(enemies, reach, it) for it in combinations(range(enemies.shape[1]), 3))
