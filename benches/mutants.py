"""Changes right C and C++ programs in one place each, and prints how many of them the judge catches
and how many get the name of a mistake.

A mutant that does not build, or that builds to the same code, is not counted. Each survivor is printed:
it either does what the right program does, or shows a gap in the cases. Whether a name fits its change is
looked up in `mutant_names.json`, which is model-labelled. A name that is not there is printed.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FITS = json.loads((ROOT / "benches/mutant_names.json").read_text())
SWAPS = {
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "==": "!=",
    "!=": "==",
    "&&": "||",
    "||": "&&",
    "+": "-",
    "-": "+",
    "+=": "=",
    "|=": "=",
    "0": "1",
    "1": "0",
    "-1": "0",
    "2": "1",
    "3": "2",
    "4": "3",
    "true": "false",
    "false": "true",
    "min": "max",
    "max": "min",
    "continue": "break",
    "break": "continue",
}
# Operators count only between spaces, which leaves templates alone. Comments and strings are passed over.
TOKEN = re.compile(r'//.*|/\*.*\*/|#.*|"[^"]*"|\'[^\']*\'|(?<= )[-+<>=!&|]+(?= )|-?\b\w+\b')


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each with a description of its change."""
    for token in TOKEN.finditer(source):
        if (other := SWAPS.get(token[0])) is not None:
            changed = source[: token.start()] + other + source[token.end() :]
            line = source.count("\n", 0, token.start())
            yield changed, f"{line + 1}: {changed.splitlines()[line].strip()}"


def build(source: str, suffix: str, program: Path) -> bytes | None:
    language = ["gcc", "-xc"] if suffix == ".c" else ["g++", "-xc++"]
    command = [*language, "-O2", "-s", "-w", "-", "-o", str(program)]
    run = subprocess.run(command, input=source, text=True, capture_output=True, check=False)
    return program.read_bytes() if run.returncode == 0 else None


def judge(gridkeep: str, problem: str, source: Path) -> tuple[bool, str | None]:
    """Whether it is accepted on the cases that a class meets, and its mistake."""
    command = [gridkeep, "judge", problem, str(source), "--json", "--seed=1", "--cases=20"]
    found = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return found["verdict"] == "accepted", found.get("mistake")


def measure(gridkeep: str, path: Path, most: int, folder: Path) -> Counter[str]:
    source, copy = path.read_text(), folder / path.name
    seen = {None, build(source, path.suffix, folder / "run")}
    candidates, counts = list(mutants(source)), Counter[str]()
    random.Random(1).shuffle(candidates)
    while candidates and counts["tried"] < most:
        mutant, change = candidates.pop()
        if (code := build(mutant, path.suffix, folder / "run")) in seen:
            continue
        seen.add(code)
        copy.write_text(mutant)
        is_accepted, mistake = judge(gridkeep, path.stem, copy)
        counts["tried"] += 1
        if is_accepted:
            print(f"  survived {path.name}:{change}", flush=True)
            continue
        counts["caught"] += 1
        if mistake is not None:
            name = f"{mistake} for {path.name}:{change}"
            counts["named"] += 1
            counts["named wrongly"] += FITS.get(name) is False
            if name not in FITS:
                counts["not labelled"] += 1
                print(f"  not labelled: {name}", flush=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, help="each named after its problem")
    parser.add_argument("--most", type=int, default=12, help="mutants of each program")
    parser.add_argument("--gridkeep", default=str(ROOT / "target/release/gridkeep"))
    arguments = parser.parse_args()
    usual = [*ROOT.glob("examples/solutions/*.c*"), *ROOT.glob("tests/programs/catalogue/*")]
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        for path in arguments.programs or sorted(usual):
            counts += measure(arguments.gridkeep, path, arguments.most, Path(folder))
    for name in ["tried", "caught", "named", "named wrongly", "not labelled"]:
        print(f"{name}: {counts[name]}")


if __name__ == "__main__":
    main()
