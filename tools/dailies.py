#!/usr/bin/env python3
"""Add days to assets/dailies.txt, up to the date that is given.

python3 tools/dailies.py 2031-12-31

Each puzzle is the best of a few seeds: the most race, and the least like those of the week before.
A released line must never change, so this only ever adds to the end.
"""

import json
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RISER = ROOT / "target/release/riser"
DAYS = ROOT / "assets/dailies.txt"
SIDES = [6, 6, 6, 7, 7, 7, 8]
DIFFICULTIES = ["easy", "medium", "medium", "medium", "medium", "hard", "hard"]
# From Monday on: the decoys that earn a logic puzzle marks.
DECOYS = [0, 1, 2, 4, 5, 8, 12]
CANDIDATES = {"logic": 5, "turn": 2, "repair": 2, "classic": 3}

Rocks = frozenset[tuple[int, int]]


@dataclass
class Candidate:
    code: str
    marks: float
    # The places of its rocks, in each of its turns and mirror images.
    images: set[Rocks]


def riser(*arguments: str, given: str = "") -> str:
    command = [str(RISER), *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def images_of(board: str) -> set[Rocks]:
    rows = [row.split() for row in board.splitlines()]
    rocks = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "#"}
    images = set()
    for _ in range(4):
        rocks = {(c, len(rows) - 1 - r) for r, c in rocks}
        images |= {frozenset(rocks), frozenset((c, r) for r, c in rocks)}
    return images


def make(day: date, kind: str, number: int) -> Candidate:
    weekday, seed = day.weekday(), 10**15 + 1000 * day.toordinal() + number
    recipe = [f"--kind={kind}", f"--size={SIDES[weekday]}", f"--difficulty={DIFFICULTIES[weekday]}"]
    level = riser("generate", *recipe, f"--seed={seed}")
    report = json.loads(riser("check", "-", "--json", "--time-limit=0.2", given=level))
    board = tomllib.loads(level)["board"]
    marks = min(report["race"], 70) - 2 * board.count("#")
    if kind == "logic":
        marks += 8 * min(report["decoys"], DECOYS[weekday])
    code = riser("show", "-", "--format=code", "--pipes=keep", given=level).strip()
    return Candidate(code, marks, images_of(board))


def likeness(one: Candidate, other: Candidate) -> float:
    """From 0 to 1: how far the rocks of the two can be laid over each other."""
    theirs = next(iter(other.images))
    return max(len(ours & theirs) / max(len(ours | theirs), 1) for ours in one.images)


def choose(day: date, kind: str, earlier: list[Candidate], pool: ThreadPoolExecutor) -> Candidate:
    def worth(candidate: Candidate) -> float:
        is_repeat = any(candidate.images == other.images for other in earlier)
        nearest = max((likeness(candidate, other) for other in earlier[-7:]), default=0)
        return candidate.marks - 60 * nearest - 1000 * is_repeat

    return max(pool.map(partial(make, day, kind), range(CANDIDATES[kind])), key=worth)


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    day = date.fromisoformat(DAYS.read_text().splitlines()[-1].split()[0])
    chosen: dict[str, list[Candidate]] = {kind: [] for kind in CANDIDATES}
    with ThreadPoolExecutor() as pool, DAYS.open("a", buffering=1) as file:
        while (day := day + timedelta(1)) <= date.fromisoformat(sys.argv[1]):
            second = "repair" if (day - date(2000, 1, 1)).days % 2 else "turn"
            kinds = ["logic", second, "classic"]
            for kind in kinds:
                chosen[kind].append(choose(day, kind, chosen[kind], pool))
            print(day, *(chosen[kind][-1].code for kind in kinds), file=file)


if __name__ == "__main__":
    main()
