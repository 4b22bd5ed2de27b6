import pickle

import gymnasium
import minigrid  # noqa: F401 (it registers the environments)
import pytest
from minigrid.core.grid import Grid
from minigrid.core.world_object import Ball, Box, Door, Goal, Key, Lava, Wall

import gridkeep

THINGS = {
    "#": Wall,
    ">": Goal,
    "~": Lava,
    "o": lambda: Ball("blue"),
    "r": lambda: Key("red"),
    "g": lambda: Key("green"),
    "x": lambda: Box("grey", Key("red")),
    "l": lambda: Box("grey", Lava()),
    "R": lambda: Door("red", is_locked=True),
    "G": lambda: Door("green", is_locked=True),
    "+": lambda: Door("red"),
}


def made(name, seed=0):
    env = gymnasium.make(f"MiniGrid-{name}-v0")
    env.reset(seed=seed)
    return env


def corridor(row):
    env = made("Empty-5x5")
    env.unwrapped.grid, env.unwrapped.agent_pos = Grid(len(row), 3), (row.index("@"), 1)
    for x, middle in enumerate(row):
        for y, it in enumerate(f"#{middle}#"):
            env.unwrapped.grid.set(x, y, THINGS[it]() if it in THINGS else None)
    return env


@pytest.mark.parametrize(
    "name",
    [
        "DoorKey-8x8",
        "LavaCrossingS9N2",
        "MultiRoom-N6",
        "LockedRoom",
        "Unlock",
        "UnlockPickup",
        "BlockedUnlockPickup",
        "KeyCorridorS4R3",
        "ObstructedMaze-1Dlhb",
    ],
)
def test_its_own_environments_can_be_won(name):
    for seed in range(10):
        report = gridkeep.minigrid.check(made(name, seed))
        assert (report.verdict, report.assumes) == ("safe", []), seed


@pytest.mark.parametrize(
    ("row", "verdict", "abouts"),
    [
        ("r@R+>", "safe", []),
        ("x@R>", "safe", []),
        ("r@RgG>", "safe", []),
        ("@Rr>", "unwinnable", []),
        ("g@R>", "unwinnable", []),
        ("@~>", "unwinnable", []),
        ("@l>", "safe", []),
        ("@o>", "safe", []),
        ("@oooo>", "undecided", ["free-hands"]),
    ],
)
def test_a_win_that_may_need_two_hands_is_undecided(row, verdict, abouts):
    report = pickle.loads(pickle.dumps(gridkeep.minigrid.check(corridor(row))))
    assert (report.verdict, [it.about for it in report.assumes]) == (verdict, abouts)
    assert str(report).startswith("undecided") == bool(abouts)
    assert report.explain().startswith("undecided") == bool(abouts)
    assert report.to_dict().get("likely") == ("safe" if abouts else None)


def test_the_key_in_hand_counts():
    env = corridor("@R>")
    env.unwrapped.carrying = Key("red")
    assert gridkeep.minigrid.check(env).verdict == "safe"
    env.unwrapped.carrying = Box("grey", Key("red"))
    assert [it.about for it in gridkeep.minigrid.check(env).assumes] == ["free-hands"]
    with pytest.raises(ValueError, match="reset"):
        gridkeep.minigrid.check(gymnasium.make("MiniGrid-Empty-5x5-v0"))
