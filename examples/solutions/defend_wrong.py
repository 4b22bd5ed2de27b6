"""A wrong solution to defend, for the judge to catch."""

from itertools import combinations

Enemy = tuple[int, int]


def play(enemies: set[Enemy], archers: tuple[int, ...], height: int, reach: int) -> int:
    kills = 0
    for row in range(height, 0, -1):
        enemies = {(x, y) for x, y in enemies if y < row}
        for column in archers:
            aims = [(abs(x - column) + row - y, x, y) for x, y in enemies]
            if aims and min(aims)[0] <= reach:
                enemies.remove(min(aims)[1:])
                kills += 1
    return kills


height, width, reach = map(int, input().split())
rows = [input().split() for _ in range(height)]
enemies = {(x, y) for y in range(height) for x in range(width) if rows[y][x] == "1"}
print(max(play(enemies, it, height, reach) for it in combinations(range(width), 3)))
