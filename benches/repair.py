#!/usr/bin/env python3
"""How long repair and turn puzzles take to prove.

    cargo build --release && benches/repair.py [FILE]

FILE is a judge file to try with two changes, in place of random 50x50 boards.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

import boards
from generate import RISER

import rules


def prove(name: str, judge_file: str, flag: str) -> None:
    command = [RISER, "solve", "-", flag, "--json", "--time-limit=10"]
    count = len(subprocess.check_output([RISER, "score"], input=judge_file, text=True).split())
    answers = [
        json.loads(subprocess.check_output([*command, f"--case={n}"], input=judge_file, text=True))
        for n in range(1, count + 1)
    ]
    proven = sum(answer["proven"] for answer in answers)
    times = [1000 * answer["seconds"] for answer in answers]
    print(
        f"{name}, {flag}: {proven} of {count} proven, "
        f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
    )


def main() -> None:
    small = rules.write_judge(boards.batch(1, 200, 12))
    prove("12x12", small, "--changes=4")
    prove("12x12", small, "--pipes=turn")
    if len(sys.argv) > 1:
        prove(sys.argv[1], Path(sys.argv[1]).read_text(encoding="utf-8"), "--changes=2")
    else:
        prove("50x50", rules.write_judge(boards.batch(1, 40, 50)), "--changes=2")


if __name__ == "__main__":
    main()
