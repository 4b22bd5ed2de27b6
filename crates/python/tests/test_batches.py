"""The heart of an answer, which an array gives at once, against its whole report; and batches."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridkeep
from test_floors import floors

TILES = ".#@>aA$"


@st.composite
def levels(draw):
    floor = draw(floors(20))
    level, random = np.int64(~floor), np.random.default_rng(draw(st.integers(0, 1 << 30)))
    for thing in draw(st.sampled_from([[2, 3], [3, 3, 2], [4, 5, 5, 6, 6, 3, 2], [6, 2, 2], []])):
        level.flat[random.integers(level.size)] = thing
    return level


@given(levels(), st.booleans())
def test_the_heart_is_that_of_the_whole(level, octile):
    for route in (
        gridkeep.route(level, tiles=TILES, octile=octile),
        *gridkeep.route_many(level[None], tiles=TILES, octile=octile),
    ):
        route = pickle.loads(pickle.dumps(route))
        heart = route.steps, route.cost, route.optimal, [it._asdict() for it in route.path]
        assert heart == tuple(map(route.to_dict().get, ["steps", "cost", "optimal", "path"]))
    for keys in gridkeep.keys(level, tiles=TILES), *gridkeep.keys_many(level[None], tiles=TILES):
        assert {"collected": keys.collected, "total": keys.total} == keys.to_dict()["treasure"]
    for rooms in (
        gridkeep.rooms(level),
        *gridkeep.rooms_many(level[None]),
        *gridkeep.rooms_many([level]),
    ):
        assert [rooms.rooms, rooms.largest, rooms.areas] == list(
            map(rooms.to_dict().get, ["rooms", "largest", "areas"])
        )


def test_a_route_between_cells_may_have_other_ends_each_time():
    for x in range(1, 300, 7):
        route = gridkeep.route(np.ones((2, 300), np.uint8), tiles="#.", start=(x, 1), to=(0, 0))
        assert (route.steps, route.path[0].x, route.path[-1]) == (x + 1, x, (0, 0))
    with pytest.raises(ValueError, match="is a wall"):
        gridkeep.route([[1, 0]], tiles="#.", start=(0, 0), to=(1, 0))


@pytest.mark.parametrize(
    "many", [gridkeep.check_many, gridkeep.route_many, gridkeep.keys_many, gridkeep.rooms_many]
)
def test_a_map_that_cannot_be_read_may_give_its_exception(many):
    stack = np.array([[[2, 0, 3]], [[2, 9, 3]], [[2, 1, 3]]])
    for maps, options in [
        (stack, {"tiles": TILES}),
        (list(stack), {"tiles": TILES}),
        (["@.>", "@\1>", "@#>"], {}),
    ]:
        found = many(maps, errors="return", **options)
        assert [isinstance(it, ValueError) for it in found] == [False, True, False]
        assert found[2].width == 3
        with pytest.raises(ValueError):
            many(maps, **options)
    found = many(
        np.array([[[0, 1, 2]], [[1, 1, 2]]]), tiles="@$.", format="sokoban", errors="return"
    )
    assert str(found[1]) == "map 1: the board has no player"


@pytest.mark.parametrize(
    "call",
    [
        lambda: gridkeep.rooms([[1]], dialect="boj"),
        lambda: gridkeep.check([[2, 3]], tiles=TILES, literal=True),
        lambda: gridkeep.check_many([[[2, 3]]], tiles=TILES, literal=True, errors="return"),
        lambda: gridkeep.route("@.>", to=(1, 0), goal="exit"),
        lambda: gridkeep.route("@.>", team=True, start=(1, 0)),
        lambda: gridkeep.keys(np.array([[2, 3]]), tiles=TILES, spend_keys=True),
        lambda: gridkeep.defend([[1, 1]], 1, archers=2, at=[0]),
    ],
)
def test_an_argument_that_cannot_apply_is_an_error(call):
    with pytest.raises(TypeError):
        call()
