"""Times gridkeep and its peers in turn on the same maps, checks that they agree, and prints ratios.

Each peer is tried with each of its settings on one thread, and its best time counts. Label images
go into an array that is already mapped wherever a library allows that, gridkeep included.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import cc3d
import cv2
import numpy as np
from scipy import ndimage

from chart import draw

FAMILIES = ["noise", "caves", "maze", "dungeon", "open", "lattice", "tree"]
ALGORITHMS = [cv2.CCL_SAUF, cv2.CCL_SPAGHETTI]

Tally = tuple[int, int]
"""The rooms, and the sum of their areas squared."""
Calls = dict[str, Callable[[], Any]]


def tally(areas: Any) -> Tally:
    areas = np.asarray(areas, dtype=np.uint64)
    return len(areas), int((areas * areas).sum())


def count(labels: Any) -> Any:
    return np.bincount(labels.ravel(order="K"))[1:]


def build(name: str, *arguments: str) -> str:
    command = ["cargo", *arguments, "--quiet", "--message-format=json"]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    built = [json.loads(line) for line in lines.splitlines()]
    programs = {it["target"]["name"]: it["executable"] for it in built if it.get("executable")}
    return str(programs[name])


class Gridkeep:
    def __init__(self, level: str) -> None:
        self.environment = {**os.environ, "GRIDKEEP_VECTORS": level}
        self.command = build("gridkeep", "build", "--release")
        self.probe = subprocess.Popen(
            build("probe", "bench", "--no-run", "--bench", "probe"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=self.environment,
        )
        self.level = self.ask("")[0]

    def ask(self, line: str) -> list[str]:
        assert self.probe.stdin and self.probe.stdout
        if line:
            print(line, file=self.probe.stdin, flush=True)
        return str(self.probe.stdout.readline()).split()

    def time(self, work: str, expected: Tally) -> float:
        seconds, rooms, squares = self.ask(work)
        assert (int(rooms), int(squares)) == expected, f"gridkeep disagrees on {work}"
        return float(seconds)

    def time_process(self, image: Path, expected: Tally) -> float:
        started = time.perf_counter()
        command = [self.command, "rooms", "--threads", "1", str(image)]
        report = subprocess.run(
            command, check=True, capture_output=True, text=True, env=self.environment
        )
        seconds = time.perf_counter() - started
        assert expected[0] == 1 or f" {expected[0]} rooms" in report.stdout
        return seconds


def time_reading(path: Path) -> float:
    """In pieces that stay in the cache."""
    piece, started = bytearray(128 << 10), time.perf_counter()
    with path.open("rb", buffering=0) as file:
        while file.readinto(piece):
            pass
    return time.perf_counter() - started


def labellers(cells: Any) -> Calls:
    """Calls that give a label image."""
    out, flags = np.ones(cells.shape, np.int32), cells > 0
    calls: Calls = {
        "cc3d": lambda: cc3d.connected_components(flags, connectivity=4, binary_image=True),
        "SciPy": lambda: (ndimage.label(flags, output=out), out)[1],
    }
    for it in ALGORITHMS:
        calls[f"OpenCV {it}"] = partial(opencv_labels, cells, it, out)
    return calls


def opencv_labels(cells: Any, algorithm: int, out: Any) -> Any:
    return cv2.connectedComponentsWithAlgorithm(cells, 4, cv2.CV_32S, algorithm, out)[1]


def opencv_areas(cells: Any, algorithm: int, out: Any) -> Any:
    found = cv2.connectedComponentsWithStatsWithAlgorithm(cells, 4, cv2.CV_32S, algorithm, out)
    return found[2][1:, cv2.CC_STAT_AREA]


def counted(label: Callable[[], Any]) -> Any:
    return count(label())


def measurers(cells: Any) -> Calls:
    """Calls that give the areas, which every peer works out from a label image."""
    out, label = np.ones(cells.shape, np.int32), labellers(cells)
    calls: Calls = {f"{name} bincount": partial(counted, it) for name, it in label.items()}
    for it in ALGORITHMS:
        calls[f"OpenCV stats {it}"] = partial(opencv_areas, cells, it, out)
    return calls


def wall_measurers(walls: Any) -> Calls:
    """cc3d wants gaps, not walls: east 1, west 2, south 4, north 8, in column order."""
    gaps = ~walls
    graph = ((gaps >> 2 & 1) | (gaps & 1) << 1 | (gaps >> 3 & 1) << 2 | (gaps & 2) << 2).T
    return {"cc3d": lambda: count(cc3d.color_connectivity_graph(graph, connectivity=4))}


def measure(ours: Gridkeep, folder: Path, side: int, rounds: int) -> dict[str, float]:
    """The best time of each contender on the current map."""
    image = folder / "map.pgm"
    cells = np.fromfile(image, np.uint8)[-side * side :].reshape(side, side).copy()
    walls = np.fromfile(folder / "walls.bin", np.uint8).reshape(side, side)
    groups = {"labels": labellers(cells), "areas": measurers(cells), "walls": wall_measurers(walls)}
    best: dict[str, float] = {}
    tallies: dict[str, Tally] = {}

    def note(name: str, seconds: float) -> None:
        best[name] = min(seconds, best.get(name, seconds))

    for _ in range(rounds):
        for work, calls in groups.items():
            for name, call in calls.items():
                started = time.perf_counter()
                answer = call()
                note(f"{work}: {name}", time.perf_counter() - started)
                found = tally(count(answer) if work == "labels" else answer)
                assert tallies.setdefault(work, found) == found, f"{name} disagrees"
                note(work, ours.time(f"{work} 1", found))
        for _ in range(6):
            note("areas", ours.time("areas 1", tallies["areas"]))
            note("threads", ours.time("areas 2", tallies["areas"]))
            note("memory", float(ours.ask("read 1")[0]))
            note("file", time_reading(image))
            note("process", ours.time_process(image, tallies["areas"]))
    return best


ROWS = {
    "areas, against the fastest peer": ("areas", "areas: "),
    "areas, walls between cells, against cc3d": ("walls", "walls: "),
    "areas and label image, against the fastest peer": ("labels", "areas: "),
    "the same, against a label image alone": ("labels", "labels: "),
    "whole process, against OpenCV's call with areas": ("process", "areas: OpenCV stats"),
    "the same, against its label image alone": ("process", "labels: OpenCV"),
    "areas on two threads, against one": ("threads", "areas"),
}
"""Each row's own time, and how the names of the times start that it is held against."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--level", default="", help="avx512, avx2, sse4.2 or baseline")
    parser.add_argument("--chart", type=Path, help="also write the ratios to this SVG")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    ours, times = Gridkeep(options.level), []
    with tempfile.TemporaryDirectory() as folder:
        for family in FAMILIES:
            ours.ask(f"{family} {options.side} {folder}")
            times.append(measure(ours, Path(folder), options.side, options.rounds))
            shown = {name: round(1e3 * seconds, 1) for name, seconds in times[-1].items()}
            print(family, shown, file=sys.stderr)

    print(f"| Times as fast ({ours.level}) | {' | '.join(FAMILIES)} | mean | only reading |")
    print("|---" + "|--:" * (len(FAMILIES) + 2) + "|")
    ratios: dict[str, list[float]] = {}
    for title, (own, rivals) in ROWS.items():
        pairs = [(it[own], min(it[name] for name in it if name.startswith(rivals))) for it in times]
        ratios[title] = [theirs / ours for ours, theirs in pairs]
        cells = [f"{theirs / ours:.1f} ({1e3 * ours:.1f} ms)" for ours, theirs in pairs]
        reading = min(it["file" if own == "process" else "memory"] for it in times)
        cells += [f"**{geometric_mean(ratios[title]):.1f}**", f"{1e3 * reading:.1f} ms"]
        print(f"| {title} | {' | '.join(cells)} |")
    if options.chart:
        options.chart.write_text(draw(ratios))


if __name__ == "__main__":
    main()
