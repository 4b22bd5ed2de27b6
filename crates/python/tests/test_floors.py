import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import gridkeep
import plain

TYPES = [*"?bBhHiIlLqQefdg", ">i4", ">f8"]
VIEWS = [
    lambda it: it,
    lambda it: it.T,
    lambda it: it[::-1, ::2],
    np.asfortranarray,
    lambda it: np.broadcast_to(it[:1], it.shape),
    lambda it: it.tolist(),
]


@st.composite
def floors(draw, longest=140):
    sides = st.integers(1, draw(st.sampled_from([5, longest])))
    shape = draw(st.tuples(sides, sides))
    random = np.random.default_rng(draw(st.integers(0, 1 << 30)))
    return random.random(shape) < draw(st.floats(0, 1))


@given(floors(), st.sampled_from(TYPES), st.sampled_from(VIEWS), st.sampled_from([4, 8]))
def test_labels_are_scipys(floor, kind, view, neighbours):
    array = view(floor.astype(kind))
    expected = ndimage.label(np.asarray(array) != 0, np.ones((3, 3)) if neighbours == 8 else None)
    labels, count = gridkeep.label(array, neighbours)
    assert (labels.dtype, labels.tolist(), count) == (np.int32, expected[0].tolist(), expected[1])


@given(
    floors(24),
    st.sampled_from(TYPES),
    st.sampled_from(VIEWS),
    st.sampled_from([4, 8]),
    st.sampled_from([None, "x", "y", "both"]),
    st.booleans(),
)
def test_labels_by_value_and_over_edges_are_those_of_a_flood(
    floor, kind, view, neighbours, wrap, by_value
):
    array = view((floor * np.random.default_rng(1).integers(1, 3, floor.shape)).astype(kind))
    values = np.asarray(array) if by_value else np.asarray(array) != 0
    expected = plain.labels(values, plain.EIGHT[:neighbours], wrap)
    labels, count = gridkeep.label(array, neighbours, by_value=by_value, wrap=wrap)
    assert (labels.tolist(), count) == (expected.tolist(), expected.max())


@given(floors(40), st.sampled_from(TYPES), st.sampled_from([None, 1]))
def test_a_stack_gives_what_each_of_its_maps_does(floor, kind, threads):
    stack = np.array([floor, ~floor, floor[::-1]] * 40, kind)
    labels, counts = gridkeep.label_many(stack, 8, threads=threads)
    each = [gridkeep.label(it, 8) for it in stack]
    assert np.array_equal(labels, [it for it, _ in each]) and counts.tolist() == [
        it for _, it in each
    ]
    assert gridkeep.spans_many(stack, threads=threads) == list(map(gridkeep.spans, stack))
    assert gridkeep.label_many(stack[:0])[0].shape == stack[:0].shape


def test_all_but_zero_is_floor():
    assert gridkeep.label([[256, 0, 0.5, -0.0, np.nan, 0, -1]])[1] == 4
    assert gridkeep.label(np.zeros((0, 3)))[0].shape == (0, 3)


@given(floors(20), st.sampled_from([4, 8]))
def test_distances_are_those_of_a_plain_search(floor, neighbours):
    start = floor.shape[1] // 2, floor.shape[0] - 1
    floor[start[::-1]] = True
    expected = plain.distances(floor, start, plain.EIGHT[:neighbours])
    assert gridkeep.distances(floor, start, neighbours).tolist() == expected.tolist()


@given(floors(40))
def test_spans_are_those_of_two_plain_searches(floor):
    assert gridkeep.spans(floor) == plain.spans(floor)


@given(floors(20))
def test_rooms_have_the_areas_of_the_labels(floor):
    assert gridkeep.rooms(floor).areas == np.bincount(ndimage.label(floor)[0].ravel())[1:].tolist()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: gridkeep.label([1, 0]), ValueError, "2-D"),
        (lambda: gridkeep.label(None), TypeError, "not NoneType"),
        (lambda: gridkeep.label([["a"]]), TypeError, "<U1"),
        (lambda: gridkeep.label([[1]], wrap="z"), ValueError, "x, y, both"),
        (lambda: gridkeep.label_many([[1]]), ValueError, "3-D"),
        (lambda: gridkeep.label([[1]], 6), ValueError, "4 or 8"),
        (lambda: gridkeep.label(np.broadcast_to(1, (60000, 60000))), ValueError, "limit"),
        (lambda: gridkeep.distances([[1, 0]], (1, 0)), ValueError, "wall"),
        (lambda: gridkeep.distances([[1, 0]], (0, 1)), ValueError, "0,1"),
        (lambda: gridkeep.distances([[1, 0]], (-1, 0)), ValueError, "x cannot be -1"),
    ],
)
def test_bad_input_raises(call, error, words):
    with pytest.raises(error, match=words):
        call()
