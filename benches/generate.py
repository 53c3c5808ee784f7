#!/usr/bin/env python3
"""The generator's speed, and how much race its levels have.

    cargo build --release && benches/generate.py [SIDE...]

Prints a Markdown table over seeds 1 to 30. Every solution is checked against rules.py.
"""

import argparse
import json
import resource
import statistics
import subprocess
import tomllib
from itertools import product
from pathlib import Path

import rules

RISER = str(Path(__file__).resolve().parent.parent / "target" / "release" / "riser")
SEEDS = range(1, 31)
DIFFICULTIES = ("easy", "medium", "hard")
# The largest side of every kind but classic.
LARGEST = 12


def generate(side: int, difficulty: str, seed: int, kind: str) -> tuple[str, float]:
    """A level, and the CPU milliseconds that the whole command took."""
    command = [RISER, "generate", f"--size={side}", f"--difficulty={difficulty}", f"--seed={seed}"]
    command.append(f"--kind={kind}")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = subprocess.check_output(command, encoding="utf-8")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return text, 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def race_share(text: str) -> int:
    """The percentage of the solution's pipes that fill beside another."""
    level = tomllib.loads(text)
    run = rules.flow(rules.read_grid(level["solution"]))
    if not (run.delivered and run.score == level["par"]):
        raise SystemExit(f"the solution does not reach par:\n{text}")
    command = [RISER, "score", "--json", "--layers"]
    layers = json.loads(subprocess.check_output(command, input=text, encoding="utf-8"))["layers"]
    return 100 * sum(len(layer) for layer in layers if len(layer) > 1) // run.score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs="*", type=int, default=[7, 12, 50])
    sides = parser.parse_args().sides
    print("Each cell is the mean and the most in ms, and the median share of race.\n")
    print("| kind | side |", " | ".join(DIFFICULTIES), "|\n" + "|---" * 5 + "|")
    for kind, side in product(("classic", "logic", "repair", "turn"), sides):
        if kind == "classic" or side <= LARGEST:
            cells = []
            for difficulty in DIFFICULTIES:
                made = [generate(side, difficulty, seed, kind) for seed in SEEDS]
                times = [time for _, time in made]
                race = statistics.median(race_share(text) for text, _ in made)
                cells.append(f"{statistics.mean(times):.0f}, {max(times):.0f}, {race:.0f}%")
            print(f"| {kind} | {side} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
