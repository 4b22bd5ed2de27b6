"""Times the whole command beside textbook programs in C++, in turn, and prints the ratios.

With `forms`, it times each other form of input and output instead, beside reading and writing its bytes.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

import cv2
import numpy as np

from peers import FAMILIES, Gridkeep

TEXTBOOK = Path(__file__).parent / "textbook"
EXAMPLES = Path(__file__).parent.parent / "examples"


def run(command: Sequence[str | Path], given: Path, output: Path) -> float:
    """The seconds from its start to its end."""
    with given.open("rb") as stdin, output.open("wb") as stdout, open(os.devnull, "wb") as stderr:
        streams = [
            (os.POSIX_SPAWN_DUP2, it.fileno(), n) for n, it in enumerate((stdin, stdout, stderr))
        ]
        started = time.perf_counter()
        _, status = os.waitpid(
            os.posix_spawn(command[0], tuple(command), {}, file_actions=streams), 0
        )
        seconds = time.perf_counter() - started
    assert os.waitstatus_to_exitcode(status) != 2, command
    return seconds


def against_textbook(ours: Gridkeep, folder: Path, rounds: int) -> None:
    for problem in ("rooms", "keys", "defend"):
        subprocess.run(
            ["c++", "-O2", "-o", folder / problem, TEXTBOOK / f"{problem}.cpp"], check=True
        )
    print("| Whole process | Times as fast | gridkeep, ms | On each map |\n|---|--:|--:|---|")
    for problem, side, title in [
        ("rooms", 4096, "4096x4096"),
        ("keys", 4096, "4096x4096"),
        ("keys", 100, "100 cases of 100x100"),
        ("rooms", 50, "50x50"),
        ("defend", 15, "15x15"),
    ]:
        ratios, times, given = {}, [], folder / "input.txt"
        commands = [[ours.command, problem, "--threads", "1"], [str(folder / problem)]]
        for family in FAMILIES:
            ours.ask(f"{problem} {side} {family} {given}")
            turns = range(rounds if side > 100 else 40 * rounds)
            outputs = [folder / "own", folder / "theirs"]
            each = [[run(it, given, to) for it, to in zip(commands, outputs)] for _ in turns]
            assert outputs[0].read_text() == outputs[1].read_text(), f"they differ on {family}"
            own, theirs = map(min, zip(*each))
            ratios[family] = theirs / own
            times.append(1e3 * own)
        mean, detail = (
            geometric_mean(ratios.values()),
            ", ".join(f"{a} {b:.1f}" for a, b in ratios.items()),
        )
        print(
            f"| `{problem}`, {title} | **{mean:.1f}** ({min(ratios.values()):.1f}) | {min(times):.1f}–{max(times):.1f} | {detail} |",
            flush=True,
        )


def write_forms(ours: Gridkeep, side: int, folder: Path) -> None:
    """One dungeon in each format, and the contests' inputs."""
    folder.mkdir()
    ours.ask(f"rooms {side} dungeon {folder / 'castle.txt'}")
    ours.ask(f"keys {max(side, 101)} dungeon {folder / 'vault.txt'}")
    y0, x0, y1, x1 = map(int, ours.ask(f"crossable {side} dungeon {folder}"))
    floor = np.fromfile(folder / "floor.bin", np.uint8).reshape(side, side)
    for name in ("map.pgm", "map.png"):
        cv2.imwrite(str(folder / name), 255 * floor)
    signs, walls = np.where(floor, ".", "#"), (1 - floor).ravel().tolist()
    rows = "".join("".join(row).replace("#", "@") + "\n" for row in signs)
    signs[y0, x0], signs[y1, x1] = "@>"
    numbers = "".join(",".join(map(str, row)) + ",\n" for row in 1 - floor)
    size = {"width": side, "height": side}
    layer = {"type": "tilelayer", "name": "Walls", "data": walls, **size}
    tiled = {"tilewidth": 16, "tileheight": 16, "orientation": "orthogonal", **size}
    ldtk = json.loads((EXAMPLES / "levels/cellar.ldtk").read_text("utf-8"))
    ldtk["levels"][0].update(pxWid=16 * side, pxHei=16 * side)
    for it in ldtk["levels"][0]["layerInstances"]:
        it.update(__cWid=side, __cHei=side, intGridCsv=walls if it.get("intGridCsv") else [])
    attributes = " ".join(f'{name}="{value}"' for name, value in tiled.items())
    for name, text in {
        "txt": "".join("".join(row) + "\n" for row in signs),
        "map": f"type octile\nheight {side}\nwidth {side}\nmap\n{rows}",
        "csv": numbers.replace(",\n", "\n"),
        "tmj": json.dumps(
            {
                "type": "map",
                "layers": [layer],
                "tilesets": [{"firstgid": 1, "name": "stone"}],
                **tiled,
            }
        ),
        "tmx": f'<map {attributes}><tileset firstgid="1" name="stone"/><layer name="Walls" width="{side}" height="{side}"><data encoding="csv">{numbers[:-2]}</data></layer></map>',
        "ldtk": json.dumps(ldtk),
    }.items():
        (folder / f"map.{name}").write_text(text)
    (folder / "gridkeep.toml").write_text(
        'rule = [{ match = { format = "csv", tile = 1 }, role = "wall" }]'
    )


def forms(ours: Gridkeep, folder: Path, rounds: int) -> None:
    sides = (32, 1024)
    for side in sides:
        write_forms(ours, side, folder / str(side))
    print(f"| ms, and those of `cat` | {' | '.join(f'{it}x{it}' for it in sides)} |\n|---|--:|--:|")
    rows = [f"rooms map.{it}" for it in ("txt", "csv", "tmx", "tmj", "ldtk", "map", "pgm", "png")]
    for call in ("rooms castle.txt", "keys vault.txt", "check map.txt", "route map.txt"):
        rows += [f"{call} --json", f"{call} --explain"]
    rows += [f"check map.txt --draw out.{it}" for it in ("svg", "png", "html")]
    rows += [f"rooms castle.txt --draw out.{it}" for it in ("svg", "png", "html")]
    rows += [
        "gen rooms --seed 1 --size SIZE",
        "gen keys --seed 1 --size SIZE",
        "validate rooms castle.txt",
        "validate keys vault.txt",
    ]
    for row in rows:
        cells = []
        for side in sides:
            os.chdir(folder / str(side))
            words, nothing = row.replace("SIZE", f"{side}x{side}").split(), Path(os.devnull)
            own = min(run([ours.command, *words], nothing, Path("printed")) for _ in range(rounds))
            files = [it for it in words if Path(it).is_file()]
            copy = min(
                run(["/bin/cat", *files, "printed"], nothing, Path("copy")) for _ in range(rounds)
            )
            cells.append(f"{1e3 * own:.1f} ({1e3 * copy:.1f})")
        print(f"| `{row}` | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["forms"])
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (forms if options.what else against_textbook)(Gridkeep(""), Path(folder), options.rounds)


if __name__ == "__main__":
    main()
