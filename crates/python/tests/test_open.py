"""What is not stated about a game is open, and `init` writes it down."""

import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridkeep
from plain import TILES
from test_reports import EXAMPLES, PROGRAM, command

KEEP = EXAMPLES.parent / "web/examples/keep.tmx"


@pytest.fixture
def keep(tmp_path):
    """With no legend beside it."""
    return tmp_path / shutil.copy(KEEP, tmp_path)


def abouts(report):
    return [it.about for it in report.assumes]


def test_an_editors_level_is_only_likely(keep):
    report = gridkeep.check(keep)
    assert (report.verdict, report.likely) == ("undecided", "safe")
    assert [report.to_dict()] == command("check", keep)
    first = report.assumes[0]
    assert (first.about, first.otherwise) == ("keys-reusable", "softlock")
    assert first.rule.strip() == "spend-keys = false"
    assert "view" in abouts(report) and "view" not in abouts(gridkeep.check(keep, view="top"))
    route = gridkeep.route(keep)
    assert route.steps and route.assumes and not route.optimal


def test_the_rules_of_the_questions_settle_them(keep):
    rules = sorted((it.rule for it in gridkeep.check(keep).assumes), key=lambda it: it[0] == "[")
    report = gridkeep.check(keep, legend="\n".join(rules))
    assert (report.verdict, report.likely, report.assumes) == ("safe", None, [])


@pytest.mark.parametrize(("level", "tiles"), [("@>\n##", None), ([[2, 3], [1, 1]], TILES)])
def test_a_side_view_needs_a_jump_and_a_size(level, tiles):
    with pytest.raises(ValueError, match="has no jump"):
        gridkeep.check(level, tiles=tiles, view="side")
    with pytest.raises(ValueError, match="height, distance"):
        gridkeep.check(level, tiles=tiles, jump=[3])
    report = gridkeep.check(level, tiles=tiles, jump=(3, 4.5))
    assert (report.verdict, report.likely, abouts(report)) == ("undecided", "safe", ["view"])
    assert gridkeep.check(level, tiles=tiles, legend=report.assumes[0].rule).verdict == "safe"
    assert gridkeep.keys(level, tiles=tiles, jump=[3, 4]).collected == 0


def test_init_writes_what_the_command_does(keep, monkeypatch):
    legend = keep.with_name("gridkeep.toml")
    subprocess.run([PROGRAM, "init", keep.parent, "--view=top"], capture_output=True, check=False)
    expected = legend.read_bytes()
    legend.unlink()
    (question,) = gridkeep.init(keep.parent, view="top")
    assert "use their keys up" in question and legend.read_bytes() == expected
    assert abouts(gridkeep.check(keep)) == ["keys-reusable"]
    legend.write_bytes(expected.replace(b"# spend-keys = false", b"spend-keys = true"))
    monkeypatch.chdir(keep.parent)
    assert gridkeep.init() == []
    assert gridkeep.check(keep).verdict == "softlock"
    assert sorted(keep.parent.iterdir()) == [legend, keep]


def test_init_keeps_the_legend_that_it_extends(keep):
    legend = keep.with_name("gridkeep.toml")
    legend.write_bytes(b"# Mine.\r\nspend-keys = true\r\n")
    legend.chmod(0o640)
    mode, draft = legend.stat().st_mode, gridkeep.legend(keep).draft
    assert len(gridkeep.init(str(keep))) == 1
    assert legend.read_bytes() == draft.encode() and legend.stat().st_mode == mode
    assert draft.startswith("# Mine.\r\nspend-keys = true\r\n") and '# view = "top"' in draft


def test_init_writes_nothing_where_it_fails(keep, tmp_path):
    legend = tmp_path / "gridkeep.toml"
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken.tmx").write_text("<map")
    for path, error, words in [
        (tmp_path, ValueError, "broken.tmx"),
        (tmp_path / "empty", ValueError, "no level"),
        (tmp_path / "lost.tmx", OSError, "lost.tmx"),
    ]:
        with pytest.raises(error, match=words):
            gridkeep.init(path)
    assert not list(tmp_path.rglob("*.toml"))
    legend.write_text('view = "top"')
    with pytest.raises(ValueError, match="change that line"):
        gridkeep.init(keep, view="side")
    assert legend.read_text() == 'view = "top"'


def test_a_text_has_a_draft():
    assert '# goal = "floor"' in gridkeep.legend("#@..#").draft


@pytest.mark.parametrize("width", [3, 3000])
@pytest.mark.parametrize("row", ["@..", "@a.", "@$."])
def test_an_array_that_lacks_the_exit_of_its_tiles_is_unwinnable(row, width):
    tiles = ".#@>aA$"
    level = np.array([[tiles.index(it) for it in row.ljust(width, ".")]])
    for report in [
        gridkeep.check(level, tiles=tiles),
        *gridkeep.check_many(level[None], tiles=tiles),
    ]:
        assert (report.verdict, report.likely, report.goal) == ("unwinnable", None, "exit")
        assert [it.code for it in report.findings if it.severity == "error"] == ["no-goal"]


@pytest.mark.parametrize(
    ("tiles", "about", "statement"),
    [("a.>", "role-from-name", {"start": "outside"}), ("@..", "goal", {"goal": "floor"})],
)
def test_an_array_is_open_until_a_keyword_says(tiles, about, statement):
    report = gridkeep.check([[0, 1, 2]], tiles=tiles)
    assert (report.verdict, report.likely, abouts(report)) == ("undecided", "safe", [about])
    assert gridkeep.check([[0, 1, 2]], tiles=tiles, **statement).verdict == "safe"


@given(
    st.integers(0, 1 << 30),
    st.sampled_from([TILES, ".#", ".#@", ".#@>", ".#@$", ".#aA", ".#>aA", ".#@aA$", ".#@>a}$A"]),
    st.fixed_dictionaries(
        {},
        optional={
            "spend_keys": st.just(True),
            "goal": st.sampled_from(["exit", "treasure", "items", "floor", "plates"]),
            "view": st.just("top"),
            "start": st.just("outside"),
            "legend": st.sampled_from(['accept = ["reading"]', 'goal = "exit"']),
        },
    ),
)
def test_the_quick_verdict_is_that_of_the_full_report(seed, tiles, options):
    """The maps may have no start or several, and no goal."""
    random = np.random.default_rng(seed)
    values = [0] * 8 + [1] * 3 + list(range(len(tiles)))
    stack = random.choice(values, (12, *random.integers(1, 6, 2)))
    each = [gridkeep.check(it, tiles=tiles, **options) for it in stack]
    for reports in [each, gridkeep.check_many(stack, tiles=tiles, **options)]:
        quick = [(it.verdict, it.likely) for it in reports]
        assert quick == [(it.to_dict()["verdict"], it.to_dict()["likely"]) for it in each]
        assert all((it.verdict == "undecided") == bool(it.assumes) for it in reports)
