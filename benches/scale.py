"""The time and peak memory of the release binary on generated maps of two sizes, read from a pipe.

Run `cargo build --release` first. It needs Linux, and 1 GB in the temporary folder.
"""

import os
import subprocess
import tempfile
import time
from itertools import product
from pathlib import Path

COMMAND = str(Path(__file__).parent.parent / "target/release/gridkeep")
SIDES = [4096, 16384]
ROUNDS = 3


def measure(problem: str, text: Path) -> tuple[float, int]:
    """Seconds and bytes."""
    with subprocess.Popen(["cat", str(text)], stdout=subprocess.PIPE) as feeder:
        started = time.perf_counter()
        command = [COMMAND, problem, "--threads", "1"]
        solver = subprocess.Popen(command, stdin=feeder.stdout, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(solver.pid, 0)
    assert status == 0
    return time.perf_counter() - started, 1024 * usage.ru_maxrss


def main() -> None:
    print("| From a pipe |", " | ".join(f"{it}: ns a cell | peak MB" for it in SIDES), "|")
    print("|---" + "|--:" * 2 * len(SIDES) + "|")
    with tempfile.TemporaryDirectory() as folder:
        for problem, style in product(["keys", "rooms"], ["caves", "maze", "dungeon"]):
            texts = [Path(folder, str(side)) for side in SIDES]
            for side, text in zip(SIDES, texts):
                wishes = ["--seed", "1", "--style", style, "--size", f"{side}x{side}"]
                with text.open("wb") as out:
                    command = [COMMAND, "gen", problem, *wishes]
                    subprocess.run(command, stdout=out, stderr=subprocess.DEVNULL, check=True)
            os.sync()
            rounds = [[measure(problem, text) for text in texts] for _ in range(ROUNDS)]
            figures = [
                f"{1e9 * seconds / side**2:.1f} | {peak / 1e6:.0f}"
                for side, (seconds, peak) in zip(SIDES, map(min, zip(*rounds)))
            ]
            print(f"| {problem}, {style} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
