#!/usr/bin/env python3
"""Times `riser solve` beside CP-SAT, and fails if the two, or the known pars, disagree.

By default it runs the levels in tests/fixtures/solver. With --random it makes fresh levels of the
same kinds, and with --frontier it runs the harder ones in benches/frontier.
Needs `cargo build --release` and, unless --alone is given, `pip install ortools`.
"""

import argparse
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import rules

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests/fixtures/solver"
# Boards with more open cells than this are timed for coverage, not for a proof.
LARGE = 200
LARGE_SECONDS = 1.0

Answer = dict[str, Any]


class Case(NamedTuple):
    name: str
    text: str
    # A number, "none" or "unknown".
    par: str


def fixtures() -> Iterator[Case]:
    with (FIXTURES / "pars.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            text = (FIXTURES / f"{row['level']}.toml").read_text(encoding="utf-8")
            yield Case(row["level"], text, row["par"])


def random_case(dice: random.Random, side: int, number: int) -> Case:
    """Rocks and a few fixed pipes, with ends that face free cells. Some small ones have stock."""
    is_large = side * side > LARGE
    rocks = round(side * side * (0.03 if is_large else dice.uniform(0.05, 0.12)))
    while True:
        cells = [rules.ROCK] * rocks + dice.choices(
            rules.PIPES, k=0 if is_large else dice.randrange(4)
        )
        cells += [end + (1 << dice.randrange(4)) for end in (rules.INLET, rules.OUTLET)]
        cells += [0] * (side * side - len(cells))
        dice.shuffle(cells)
        grid = [cells[row * side : (row + 1) * side] for row in range(side)]
        faced = [
            (place // side + down, place % side + right)
            for place, code in enumerate(cells)
            for way, (down, right) in enumerate(rules.STEPS)
            if code >= rules.INLET and code >> way & 1
        ]
        if all(0 <= r < side and 0 <= c < side and grid[r][c] == 0 for r, c in faced):
            break
    text = f'format = 1\nname = "random"\nboard = """\n{rules.write_grid(grid)}"""\n'
    if side <= 8 and dice.random() < 0.3:
        stocks = ["cross = 0", "cross = 1", f"straight = {side}", f"elbow = {2 * side}\ncross = 2"]
        text += f"[stock]\n{dice.choice(stocks)}\n"
    return Case(f"{side:02}x{side:02}-{number}", text, "unknown")


def riser(binary: Path, text: str, limit: float) -> Answer:
    """The answer of `riser solve`, with its peak memory in `megabytes`."""
    with tempfile.NamedTemporaryFile("w", suffix=".toml", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        command = [str(binary), "solve", "--json", "--time-limit", str(limit), file.name]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout
            answer: Answer = json.load(process.stdout)
            usage = os.wait4(process.pid, 0)[2]
    return answer | {"megabytes": usage.ru_maxrss / 1024}


def cpsat(text: str, limit: float) -> Answer:
    # In a process of its own, as a child's peak memory starts from that of its parent.
    command = [sys.executable, str(ROOT / "benches/cpsat_baseline.py"), "/dev/stdin", str(limit)]
    answer: Answer = json.loads(subprocess.check_output(command, input=text.encode()))
    return answer


def faults(case: Case, ours: Answer, theirs: Answer | None) -> Iterator[str]:
    if ours["board"] is not None:
        run = rules.flow(rules.read_grid(ours["board"]))
        if not run.delivered or run.score != ours["score"]:
            yield "the board does not make its score"
    others = [theirs] if theirs else []
    if case.par != "unknown":
        others.append({"score": None if case.par == "none" else int(case.par), "proven": True})
    for other in others:
        our_score, score = (-1 if one["score"] is None else one["score"] for one in (ours, other))
        if score > (our_score if ours["proven"] else ours["bound"]):
            yield f"{score} beats the bound"
        if other["proven"] and our_score > score:
            yield f"the score beats the par of {other['score']}"


def describe(answer: Answer | None) -> str:
    if answer is None:
        return ""
    bound = "" if answer["proven"] else f"..{answer.get('bound', '')}"
    return f"{answer['score']!s:>6}{bound:6} {answer['seconds']:7.3f} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/riser")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each proof")
    parser.add_argument("--alone", action="store_true", help="leave out CP-SAT")
    parser.add_argument("--random", type=int, metavar="N", help="N fresh levels of each size")
    parser.add_argument("--frontier", action="store_true", help="the harder levels")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5, 6, 7, 8, 9, 10, 12, 20, 50])
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    dice = random.Random(args.seed)
    cases = [random_case(dice, side, n) for side in args.sizes for n in range(args.random or 0)]
    if args.frontier:
        paths = sorted((ROOT / "benches/frontier").glob("*.toml"))
        cases = [Case(path.stem, path.read_text(encoding="utf-8"), "unknown") for path in paths]

    small: list[tuple[Answer, Answer | None]] = []
    coverage, memory, wrong = [], [], 0
    print(f"{'level':18} {'open':>5} {'riser':>22} {'CP-SAT':>22}   (best..bound)")
    for case in cases or fixtures():
        grid, _ = rules.read_level(case.text)
        open_cells = sum(0 <= code < rules.INLET for row in grid for code in row)
        is_large = open_cells > LARGE and not args.frontier
        limit = LARGE_SECONDS if is_large else args.limit
        ours = riser(args.binary, case.text, limit)
        theirs = None if args.alone else cpsat(case.text, limit)
        memory.append(ours["megabytes"])
        if is_large:
            coverage.append((ours["score"] or 0) / open_cells)
        else:
            small.append((ours, theirs))
        print(f"{case.name:18} {open_cells:5} {describe(ours)} {describe(theirs)}", flush=True)
        for fault in faults(case, ours, theirs):
            print(f"  WRONG: {fault}\n{case.text}")
            wrong += 1

    if small:
        times = [ours["seconds"] for ours, _ in small]
        print(f"proven: {sum(ours['proven'] for ours, _ in small)} of {len(small)}")
        print(
            f"slowest {max(times):.2f} s, geometric mean {statistics.geometric_mean(times):.4f} s"
        )
    if ratios := [theirs["seconds"] / ours["seconds"] for ours, theirs in small if theirs]:
        print(f"CP-SAT proved {sum(theirs['proven'] for _, theirs in small if theirs)}")
        speed = statistics.geometric_mean(ratios)
        print(f"{speed:.1f} times as fast in the geometric mean, a time-out counting as the limit")
    if coverage:
        print(f"large boards: at least {min(coverage):.1%} of open cells in {LARGE_SECONDS:g} s")
    print(f"peak memory {max(memory):.0f} MB; {wrong} wrong")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
