import json
import pickle
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridkeep
import plain
from plain import TILES
from test_floors import TYPES, VIEWS

EXAMPLES = Path(__file__).parents[3] / "examples"
PROGRAM = Path(sysconfig.get_path("scripts"), "gridkeep")
VAULT = EXAMPLES / "levels/vault.txt"


@st.composite
def levels(draw, longest=9):
    shape = draw(st.tuples(st.integers(1, longest), st.integers(2, longest)))
    random = np.random.default_rng(draw(st.integers(0, 1 << 30)))
    level = random.choice([0, 0, 0, 0, 0, 1, 1, 1, 4, 5, 5, 6, 7], shape)
    level.flat[random.choice(level.size, 2, replace=False)] = 2, 3
    return level


def command(*words):
    printed = subprocess.run([PROGRAM, *words, "--json"], capture_output=True, check=False).stdout
    return [json.loads(line) for line in printed.splitlines()]


@given(levels())
def test_verdicts_and_steps_are_those_of_a_plain_search(level):
    steps = plain.fewest_steps(plain.rows(level))
    assert gridkeep.check(level, tiles=TILES).verdict == ("unwinnable" if steps is None else "safe")
    assert gridkeep.route(level, tiles=TILES).steps == steps


@given(
    levels(),
    st.booleans(),
    st.sampled_from([None, "items", "floor"]),
    st.sampled_from([TILES, ".#@>a}$A"]),
)
def test_an_array_is_its_text(level, spend_keys, goal, tiles):
    text = "\n".join(plain.rows(level, tiles))
    expected = gridkeep.check(text, literal=True, spend_keys=spend_keys, goal=goal)
    report = gridkeep.check(level, tiles=tiles, spend_keys=spend_keys, goal=goal)
    assert (report.verdict, report.to_dict()) == (expected.verdict, expected.to_dict())


@given(levels(), st.sampled_from(TYPES[1:]), st.sampled_from(VIEWS))
def test_the_type_and_the_strides_make_no_difference(level, kind, view):
    expected = gridkeep.check(np.array(view(level), order="C"), tiles=TILES)
    assert str(gridkeep.check(view(level.astype(kind)), tiles=TILES)) == str(expected)


def test_many_are_each_checked_as_they_were_given():
    stack = np.random.default_rng(1).choice([0, 0, 0, 1, 3, 4, 5], (3000, 5, 6))
    stack[:, 2, 2] = 2
    expected = [gridkeep.check(it, tiles=TILES, spend_keys=True).to_dict() for it in stack]
    reports = gridkeep.check_many(stack, tiles=TILES, spend_keys=True)
    listed = gridkeep.check_many(stack[:50].tolist(), tiles=TILES, spend_keys=True)
    stack[:] = 0
    assert [it.verdict for it in reports] == [it["verdict"] for it in expected]
    assert [it.to_dict() for it in reports + listed] == expected + expected[:50]
    assert {it.verdict for it in reports} == {"safe", "softlock", "unwinnable"}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: [gridkeep.check(VAULT, spend_keys=True)], ["check", VAULT, "--spend-keys"]),
        (lambda: gridkeep.check_many(EXAMPLES / "levels"), ["check", EXAMPLES / "levels"]),
        (
            lambda: [gridkeep.check(EXAMPLES / "world/yard.txt", world=True)],
            ["check", "--world", EXAMPLES / "world/yard.txt"],
        ),
        (
            lambda: [gridkeep.route(VAULT, to=(1, 1), start=[5, 1])],
            ["route", VAULT, "--to=1,1", "--start=5,1"],
        ),
        (lambda: [gridkeep.check(VAULT, jump=(3, 5))], ["check", VAULT, "--jump=3,5"]),
        (lambda: gridkeep.keys_many(EXAMPLES / "keys.txt"), ["keys", EXAMPLES / "keys.txt"]),
        (lambda: [gridkeep.rooms(EXAMPLES / "rooms.txt")], ["rooms", EXAMPLES / "rooms.txt"]),
        (
            lambda: [gridkeep.defend(EXAMPLES / "defend.txt", at=[0, 2])],
            ["defend", EXAMPLES / "defend.txt", "--at=0,2"],
        ),
        (lambda: [gridkeep.legend(VAULT)], ["legend", VAULT]),
    ],
)
def test_a_report_is_the_commands_json_and_survives_pickling(call, words):
    reports, expected = call(), command(*words)
    assert [it.to_dict() for it in reports] == expected
    for report, copy in zip(reports, pickle.loads(pickle.dumps(reports)), strict=True):
        names = [it for it in dir(report) if isinstance(getattr(type(report), it, None), property)]
        assert [getattr(copy, it) for it in names] == [getattr(report, it) for it in names]
        assert (repr(copy), str(copy)) == (repr(report), str(report))


def test_pictures(tmp_path):
    report = pickle.loads(pickle.dumps(gridkeep.check([[2, 5, 4, 3]], tiles=TILES)))
    assert report._repr_html_().startswith("<img")
    assert "is behind door A" in report.explain() and "\x1b" not in report.explain()
    for name, start in [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.html", b"<!")]:
        report.draw(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert len(list(tmp_path.iterdir())) == 3


def test_files_are_read_afresh(tmp_path):
    level, legend = tmp_path / "level.txt", tmp_path / "legend.toml"
    for role, verdict in [("wall", "unwinnable"), ("floor", "safe")]:
        legend.write_text(
            f'rule = [{{ match = {{ character = "█" }}, role = "{role}" }}]', "utf-16"
        )
        assert gridkeep.check([[0, 1, 2]], tiles="@█>", legend=legend).verdict == verdict
    level.write_text("#@.>#")
    copy = pickle.loads(pickle.dumps(gridkeep.check(level)))
    level.write_text("#@#>#")
    assert (copy.verdict, gridkeep.check(level).verdict) == ("safe", "unwinnable")
    with pytest.raises(ValueError, match="changed"):
        copy.picture()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: gridkeep.check([[2, 3]]), TypeError, "tiles="),
        (lambda: gridkeep.check("@>", tiles=TILES), TypeError, "for arrays"),
        (lambda: gridkeep.check([[2, 8]], tiles=TILES), ValueError, "8 at 1,0 is beyond"),
        (lambda: gridkeep.check([[2, 259]], tiles=TILES), ValueError, "259 at 1,0"),
        (lambda: gridkeep.check([[2, 0.5]], tiles=TILES), ValueError, "0.5 at 1,0"),
        (
            lambda: gridkeep.check_many(np.array([[[2]], [[-1]]]), tiles=TILES),
            ValueError,
            "-1 at 0,0 of map 1",
        ),
        (lambda: gridkeep.check([[0]], tiles=".?"), ValueError, "`.` for the value 1"),
        (lambda: gridkeep.check(np.zeros((0, 0)), tiles="."), ValueError, "0x0"),
        (lambda: gridkeep.check("#@?>#"), ValueError, "1:3"),
        (lambda: gridkeep.check("#@>#\n\n#@>#"), ValueError, "2 maps"),
        (lambda: gridkeep.check("#@>#", index=1), ValueError, "no index 1"),
        (lambda: gridkeep.check("#@>#", goal="win"), ValueError, "goal must be one of exit"),
        (lambda: gridkeep.check("#@>#", view="up"), ValueError, "view must be one of top"),
        (lambda: gridkeep.check("#@>#", time_limit=-1), ValueError, "time_limit"),
        (lambda: gridkeep.check("#@>#", memory_limit="a"), TypeError, "memory_limit"),
        (lambda: gridkeep.check("#@>#", team=True), TypeError, "keyword argument 'team'"),
        (lambda: gridkeep.check("#@>#", legend="rule = 1"), ValueError, "legend:1"),
        (lambda: gridkeep.check("#@>#", legend="lost.toml"), OSError, "lost.toml"),
        (lambda: gridkeep.check(Path("lost.tmx")), OSError, "lost.tmx: cannot be opened"),
        (lambda: gridkeep.check(str(VAULT)), ValueError, "give Path"),
        (lambda: gridkeep.defend([[1, 1]], range=1), ValueError, "archers"),
        (lambda: gridkeep.defend([[1, 1]]), TypeError, "range="),
    ],
)
def test_bad_input_raises(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_platformers_plays_come_as_presses():
    legend = "[player]\nsize = [0.75, 1]\njump = { height = 2, distance = 4 }"
    levels = [[[2, 0, 0, 0, 3], [1, 0, 0, 0, 1]], [[2, 0, 1, 0, 3], [1, 1, 1, 1, 1]]]
    reports = gridkeep.check_many(levels, tiles=".#@>", legend=legend)
    assert [it.verdict for it in reports] == ["safe", "safe"]
    assert any("jump" in it.press for it in reports[0].winning_presses)
    assert reports[0].losing_presses is None
    route = gridkeep.route(levels[0], tiles=".#@>", legend=legend)
    assert sum(it.frames for it in route.presses) == route.steps == 28
    assert route.seconds is None


def test_an_array_can_be_a_sokoban_board():
    boards, options = [[[2, 3, 4]], [[4, 2, 3]]], {"tiles": "# @$.", "format": "sokoban"}
    assert [it.verdict for it in gridkeep.check_many(boards, **options)] == ["safe", "unwinnable"]
    assert gridkeep.check(boards[1], **options).verdict == "unwinnable"
    assert gridkeep.route(boards[0], **options).steps == 1
    with pytest.raises(ValueError, match="text or sokoban, not tiled"):
        gridkeep.check(boards[0], tiles="# @$.", format="tiled")
