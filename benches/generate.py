#!/usr/bin/env python3
"""The generator's speed, and whether its three grades separate.

    cargo build --release && benches/generate.py [--solve] [SIDE...]

Prints a Markdown table over seeds 1 to 100. Every solution is checked against rules.py. With
--solve, `riser solve` gives a second opinion: the best snake, and the time that par takes.
"""

import argparse
import json
import re
import resource
import statistics
import subprocess
import tomllib
from pathlib import Path
from typing import Any

import rules

RISER = str(Path(__file__).resolve().parent.parent / "target" / "release" / "riser")
SEEDS = range(1, 101)


def generate(side: int, difficulty: str, seed: int, kind: str = "classic") -> tuple[str, float]:
    """A level, and the CPU milliseconds that the whole command took."""
    command = [RISER, "generate", f"--size={side}", f"--difficulty={difficulty}", f"--seed={seed}"]
    command.append(f"--kind={kind}")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = subprocess.check_output(command, encoding="utf-8")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return text, 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def solve(level: dict[str, Any], stock: dict[str, int]) -> dict[str, Any]:
    text = f'board = """\n{level["board"]}"""\n[stock]\n'
    text += "".join(f"{kind} = {most}\n" for kind, most in stock.items())
    command = [RISER, "solve", "-", "--json", "--time-limit=2"]
    return dict(json.loads(subprocess.check_output(command, input=text, encoding="utf-8")))


def measure(side: int, difficulty: str, seed: int, with_solver: bool) -> dict[str, float]:
    text, milliseconds = generate(side, difficulty, seed)
    level = tomllib.loads(text)
    open_cells = sum(0 <= code < 16 for row in rules.read_grid(level["board"]) for code in row)
    run = rules.flow(rules.read_grid(level["solution"]))
    if not (run.delivered and run.score == level["par"] == open_cells):
        raise SystemExit(f"the solution does not prove par:\n{text}")
    points, shortfall, race = map(float, re.findall(r"\d+", text.splitlines()[1]))
    figures = {"points": points, "shortfall %": shortfall, "race": race}
    if with_solver:
        snake = solve(level, {"cross": 0})
        figures["best snake misses"] = level["par"] - (snake["score"] or 0)
        figures["solver ms"] = 1000 * solve(level, level.get("stock", {}))["seconds"]
    return figures | {"ms": milliseconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs="*", type=int, default=[5, 7, 9, 20, 50])
    parser.add_argument("--solve", action="store_true")
    args = parser.parse_args()
    print("Each cell is the median (least to most).\n")
    cases = [(side, grade) for side in args.sides for grade in ("easy", "medium", "hard")]
    for side, grade in cases:
        rows = [measure(side, grade, seed, args.solve) for seed in SEEDS]
        columns = {name: sorted(row[name] for row in rows) for name in rows[0]}
        times = columns.pop("ms")
        if (side, grade) == cases[0]:
            print("| side | grade |", " | ".join(columns), "| 95th percentile, ms |")
            print("|---" * (len(columns) + 3) + "|")
        cells = [f"{statistics.median(c):.0f} ({c[0]:.0f}-{c[-1]:.0f})" for c in columns.values()]
        slow = times[len(times) * 95 // 100 - 1]
        print(f"| {side} | {grade} |", " | ".join(cells), f"| {slow:.0f} |", flush=True)


if __name__ == "__main__":
    main()
