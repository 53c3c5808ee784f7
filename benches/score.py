#!/usr/bin/env python3
"""`riser score` against the usual contest solution, and how it scales.

    cargo build --release && benches/score.py

Times are CPU seconds, the least of several runs taken in turns. The inputs are kept in target/.
Needs a C compiler and GNU time.
"""

import json
import resource
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import boards

import rules

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench"
RISER = [str(ROOT / "target" / "release" / "riser"), "score"]
RUNS = 7


def made(name: str, make: Callable[[], str]) -> Path:
    path = WORK / name
    if not path.exists():
        path.write_text(make(), encoding="ascii")
    return path


def snake(side: int) -> rules.Grid:
    """One pipe through every cell of an even side: the longest run that there is."""
    grid = [[5] * side for _ in range(side)]
    for row in range(side):
        grid[row][0], grid[row][-1] = (3, 12) if row % 2 else (9, 6)
    grid[0][0], grid[-1][0] = 17, 33
    return grid


def run(command: list[str], path: Path) -> tuple[float, bytes]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with path.open("rb") as file:
        output = subprocess.run(command, stdin=file, stdout=subprocess.PIPE, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def megabytes(path: Path) -> float:
    """Peak memory, by GNU time because a child of Python starts with Python's."""
    command = ["/usr/bin/time", "-f", "%M", *RISER, str(path)]
    return int(subprocess.run(command, capture_output=True, check=True).stderr) / 1000


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    baseline = [str(WORK / "scanf_baseline")]
    source = str(ROOT / "benches" / "scanf_baseline.c")
    subprocess.run(["cc", "-O2", source, "-o", *baseline], check=True)
    big = made("10000x50.in", lambda: rules.write_judge(boards.batch(1, 10_000, 50)))

    pairs = [(run(baseline, big), run(RISER, big)) for _ in range(RUNS)]
    if any(theirs[1] != ours[1] for theirs, ours in pairs):
        sys.exit("the scores differ")
    theirs, ours = (min(pair[which][0] for pair in pairs) for which in (0, 1))
    print(f"10,000 boards of 50x50: scanf {theirs:.3f} s, riser {ours:.3f} s, {theirs / ours:.1f}x")
    print(f"peak memory {megabytes(big):.1f} MB")

    one_line = made("one-line.in", lambda: big.read_text(encoding="ascii").replace("\n", " "))
    seconds = min(run(RISER, one_line)[0] for _ in range(RUNS))
    print(f"the same on one line: {seconds:.3f} s, {megabytes(one_line):.1f} MB")

    grid = snake(1000)
    plain = rules.write_judge([grid])
    layouts = {
        "rows": plain,
        "one line": plain.replace("\n", " "),
        "a number a line": plain.replace(" ", "\n"),
        "labelled rows": "".join(f"Row {n}: {row}\n" for n, row in enumerate(grid, 1)),
        "JSON": json.dumps({"boards": [grid]}),
        "indented JSON": json.dumps([grid], indent=2),
    }
    print("one board of 1000x1000:")
    for name, text in layouts.items():
        print(f"  {name}: {megabytes(made(f'{name}.in', partial(str, text))):.1f} MB")

    print("16 million cells of snakes:")
    for side in (50, 250, 500, 1000):
        count = 16_000_000 // side**2
        path = made(f"snakes-{side}.in", partial(rules.write_judge, [snake(side)] * count))
        seconds = min(run(RISER, path)[0] for _ in range(3))
        print(f"  side {side:4}: {seconds / 0.016:.1f} ns a cell, {megabytes(path):.1f} MB")


if __name__ == "__main__":
    main()
