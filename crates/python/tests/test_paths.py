import itertools
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph

import gridkeep
import plain
from test_floors import TYPES, VIEWS, floors

MOVES = st.sampled_from([{}, {"neighbours": 8}, {"octile": True}])


def least_costs(costs, starts, neighbours=4, octile=False):
    height, width = costs.shape
    graph = np.zeros((costs.size, costs.size))
    for y, x in np.argwhere(costs):
        for dx, dy in plain.EIGHT[: 8 if octile else neighbours]:
            u, v = x + dx, y + dy
            if 0 <= u < width and 0 <= v < height and (not octile or costs[y, u] and costs[v, x]):
                graph[y * width + x, v * width + u] = costs[v, u] * (
                    math.hypot(dx, dy) if octile else 1
                )
    cells = [y * width + x for x, y in starts]
    return csgraph.dijkstra(graph, indices=cells, min_only=True).reshape(costs.shape)


@st.composite
def grounds(draw):
    """Costs, and three cells of floor."""
    floor = draw(floors(12))
    floor[0, 0] = True
    random = np.random.default_rng(draw(st.integers(0, 1 << 30)))
    costs = floor * random.choice(
        draw(st.sampled_from([[1], [3], [1, 2, 9], [0.25, 0.1, 7]])), floor.shape
    )
    return costs, [(x, y) for y, x in random.choice(np.argwhere(floor), 3).tolist()]


@given(grounds(), MOVES)
def test_paths_are_as_cheap_as_scipys(ground, moves):
    costs, (start, *goals) = ground
    least = least_costs(costs, [start], **moves)
    found = gridkeep.paths(costs, [start] * 2, np.array(goals), **moves)
    assert found == [gridkeep.path(costs, start, it, **moves) for it in goals]
    for path, (x, y) in zip(found, goals, strict=True):
        assert (math.inf if path is None else path.cost) == pytest.approx(least[y, x])
        if path is not None:
            assert (path.cells[0], path.cells[-1], path.steps) == (
                start,
                (x, y),
                len(path.cells) - 1,
            )
            lengths = [
                math.dist(a, b) if "octile" in moves else 1
                for a, b in itertools.pairwise(path.cells)
            ]
            paid = [costs[v, u] for u, v in path.cells[1:]]
            assert all(paid) and np.dot(lengths, paid) == pytest.approx(path.cost)
            assert pickle.loads(pickle.dumps(path)) == path


@given(grounds(), MOVES)
def test_distances_from_many_are_scipys(ground, moves):
    costs, starts = ground
    for floor, how in [(costs != 0, {}), (costs, {"costs": costs})]:
        least = least_costs(np.float64(floor), starts, **moves)
        found = gridkeep.distances(floor, starts, **how, **moves)
        assert np.allclose(found, np.where(np.isfinite(least), least, -1))


@given(st.sampled_from(TYPES[1:]), st.sampled_from(VIEWS[:4] + VIEWS[5:]))
def test_costs_may_have_any_type_and_order(kind, view):
    costs = view(np.array([[1, 9, 1, 1], [2, 0, 3, 1], [1, 1, 4, 1]], kind))
    goal = np.shape(costs)[1] - 1, np.shape(costs)[0] - 1
    assert (
        gridkeep.path(costs, (0, 0), goal).cost == least_costs(np.float64(costs), [(0, 0)])[-1, -1]
    )


def test_a_wall_needs_no_cost():
    found = gridkeep.distances([[1, 1, 0]], iter([0, 0]), costs=[[5, 2, np.nan]])
    assert found.tolist() == [[0, 2, -1]]
    assert gridkeep.distances([[1, 1]], []).tolist() == [[-1, -1]]


def test_a_bad_query_may_be_returned_in_its_place():
    found = gridkeep.paths([[1, 1, 0]], [(0, 0), (0, 0)], [(2, 0), (1, 0)], errors="return")
    assert (str(found[0]), found[1].cost) == ("query 0: 2,0 is a wall", 1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (
            lambda: gridkeep.path([[1, 1, -1]], (0, 0), (1, 0)),
            ValueError,
            "2,0 is -1, but cannot be negative",
        ),
        (
            lambda: gridkeep.path([[1, 1, np.nan]], (0, 0), (1, 0)),
            ValueError,
            "2,0 is not a number",
        ),
        (lambda: gridkeep.path([[1, 1, np.inf]], (0, 0), (1, 0)), ValueError, "a wall is 0"),
        (
            lambda: gridkeep.path([[1, 1e308, 1e308]], (0, 0), (2, 0)),
            ValueError,
            "too large to add",
        ),
        (lambda: gridkeep.path([[1, 0]], (0, 0), (1, 0)), ValueError, "1,0 is a wall"),
        (lambda: gridkeep.path([[1, 1]], (0, 0), (0, 1)), ValueError, "0,1 is not on the map"),
        (lambda: gridkeep.path([[1, 1]], (0, 0), (0.5, 0)), TypeError, "expected a cell"),
        (lambda: gridkeep.path([[1, 1]], (0, 0), (0, 0, 0)), ValueError, "expected a cell"),
        (lambda: gridkeep.path(np.ones((0, 2)), (0, 0), (0, 0)), ValueError, "no cells"),
        (
            lambda: gridkeep.path(np.ma.array([[1, 1]], mask=[[0, 1]]), (0, 0), (1, 0)),
            TypeError,
            "mask",
        ),
        (
            lambda: gridkeep.path([[1]], (0, 0), (0, 0), True, neighbours=8),
            TypeError,
            "cannot apply",
        ),
        (lambda: gridkeep.paths([[1]], [(0, 0)], [(-1, 0)]), ValueError, "query 0: x cannot be -1"),
        (lambda: gridkeep.distances([[1]], (0, 0), [[1]]), TypeError, "costs="),
        (lambda: gridkeep.paths([[1, 1]], [(0, 0)], []), ValueError, "each start needs a goal"),
        (lambda: gridkeep.paths([[1, 0]], [(0, 0)], [(1, 0)]), ValueError, "query 0"),
        (lambda: gridkeep.paths([[1]], [], [], errors="ignore"), ValueError, "raise or return"),
        (lambda: gridkeep.distances([[1, 1]], (0, 0), costs=[[1]]), ValueError, "shape"),
        (lambda: gridkeep.distances([[1, 1]], (0, 0), costs=[[1, -1]]), ValueError, "negative"),
    ],
)
def test_bad_input_raises(call, error, words):
    with pytest.raises(error, match=words):
        call()
