#!/usr/bin/env python3
"""The reasoner and the logic generator, against CP-SAT.

    pip install ortools
    cargo build --release
    benches/reason.py campaign          every step on the built-in levels
    benches/reason.py logic [SIDE...]   one solution, for 10 seeds of each difficulty

It exits with 1 if CP-SAT finds a par solution that a proven step rules out, or a logic puzzle with
a second solution.
"""

import argparse
import json
import subprocess
import tomllib
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

from cpsat_baseline import Runs, runs_of
from generate import DIFFICULTIES, RISER, generate
from ortools.sat.python import cp_model

import rules

SIDES = ["east", "south", "west", "north"]
SECONDS = 20
CHECKED_SEEDS = range(1, 11)
ROOT = Path(__file__).resolve().parent.parent

Step = dict[str, Any]


def explain(text: str) -> dict[str, Any]:
    command = [RISER, "explain", "-", "--json", "--time-limit=60"]
    return dict(json.loads(subprocess.check_output(command, input=text, encoding="utf-8")))


def par_runs(level: dict[str, Any]) -> Runs:
    runs = runs_of(rules.read_grid(level["board"]), level.get("stock", {}))
    runs.model.add(sum(runs.wet.values()) - 2 >= level["par"])
    return runs


def is_possible(runs: Runs) -> bool | None:
    """None if CP-SAT can't tell in time."""
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = SECONDS, 2
    status = solver.solve(runs.model)
    return None if status == cp_model.UNKNOWN else bool(status != cp_model.INFEASIBLE)


def claims(runs: Runs, step: Step) -> list[Any]:
    """A literal for each thing that the step says."""

    def join(row: int, col: int, name: str) -> Any:
        side, at = SIDES.index(name), (row - 1, col - 1)
        to = (at[0] + rules.STEPS[side][0], at[1] + rules.STEPS[side][1])
        parts = [runs.wet[at], runs.wet[to], runs.opens[at, side], runs.opens[to, (side + 2) % 4]]
        joined = runs.model.new_bool_var("")
        runs.model.add_min_equality(joined, parts)
        return joined

    return (
        [join(*edge) for edge in step["joins"]]
        + [~join(*edge) for edge in step["walls"]]
        + [~runs.wet[row - 1, col - 1] for row, col in step["dry"]]
    )


def has_wrong_step(level: dict[str, Any], steps: list[Step]) -> bool | None:
    """Whether some par solution breaks a proven step, having kept to all the steps before it."""
    runs = par_runs(level)
    breaks: list[Any] = []
    for step in steps:
        said = claims(runs, step)
        is_kept = runs.model.new_bool_var("")
        runs.model.add_bool_and(said).only_enforce_if(is_kept)
        runs.model.add_bool_or([is_kept, *(~claim for claim in said)])
        if step["technique"] == "choice":
            runs.model.add_bool_or([is_kept, *breaks])
        else:
            breaks.append(~is_kept)
    runs.model.add_bool_or(breaks)
    return is_possible(runs)


def has_second_solution(level: dict[str, Any]) -> bool | None:
    """Whether par can be reached with other ticks than those of the level's own solution."""
    own = runs_of(rules.read_grid(level["solution"]), {})
    own.model.add_bool_and(pieces[0] for pieces in own.holds.values() if 0 in pieces)
    solver = cp_model.CpSolver()
    if solver.solve(own.model) != cp_model.OPTIMAL:
        raise SystemExit(f"the solution does not deliver: {level}")
    runs = par_runs(level)
    differs = [runs.model.new_bool_var("") for _ in runs.tick]
    for differ, at in zip(differs, runs.tick, strict=True):
        runs.model.add(runs.tick[at] != solver.value(own.tick[at])).only_enforce_if(differ)
    runs.model.add_bool_or(differs)
    return is_possible(runs)


def built_in() -> list[str]:
    """The levels that are neither repair nor turn, since the CP-SAT model has no start."""
    texts = (file.read_text(encoding="utf-8") for file in sorted(ROOT.glob("levels/**/*.toml")))
    return [text for text in texts if "limits" not in tomllib.loads(text)]


def campaign() -> None:
    tally: Counter[str] = Counter()
    for text in built_in():
        level = tomllib.loads(text)
        is_wrong = has_wrong_step(level, explain(text)["steps"])
        if is_wrong:
            raise SystemExit(f"{level['name']}: a step does not hold")
        outcome = "confirmed" if is_wrong is False else "not settled in time"
        tally[outcome] += 1
        print(f"{level['name']}: {outcome}", flush=True)
    print(*(f"{count:3} {outcome}" for outcome, count in sorted(tally.items())), sep="\n")


def logic(sides: list[int]) -> None:
    for side, difficulty in product(sides, DIFFICULTIES):
        texts = [generate(side, difficulty, seed, "logic")[0] for seed in CHECKED_SEEDS]
        if not all(explain(text)["solved"] for text in texts):
            raise SystemExit(f"{side} {difficulty}: a level is not explained without a choice")
        seconds = [has_second_solution(tomllib.loads(text)) for text in texts]
        if any(seconds):
            raise SystemExit(f"{side} {difficulty}, seed {seconds.index(True) + 1}: two solutions")
        shown = f"{seconds.count(False)} of {len(seconds)} are shown to have one solution"
        print(f"{side} {difficulty}: {shown}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["campaign", "logic"])
    parser.add_argument("sides", nargs="*", type=int, default=[5, 7, 9, 12])
    args = parser.parse_args()
    if args.what == "campaign":
        campaign()
    else:
        logic(args.sides)


if __name__ == "__main__":
    main()
