#!/usr/bin/env python3
"""Best score of a level by OR-Tools CP-SAT: the baseline for `riser solve`.

Needs `pip install ortools`. `cpsat_baseline.py LEVEL.toml [SECONDS]` prints one JSON object, in
which `seconds` is the search time alone.
"""

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

import rules
from rules import INLET, OUTLET, ROCK, Grid


class Runs(NamedTuple):
    """Every delivered run, and each cell's variables."""

    model: cp_model.CpModel
    holds: dict[tuple[int, int], dict[int, Any]]
    opens: dict[tuple[tuple[int, int], int], Any]
    wet: dict[tuple[int, int], Any]
    tick: dict[tuple[int, int], Any]


def runs_of(grid: Grid, stock: dict[str, int]) -> Runs:
    model = cp_model.CpModel()
    cells = {
        (r, c): code for r, row in enumerate(grid) for c, code in enumerate(row) if code != ROCK
    }
    last_tick = model.new_int_var(1, len(cells), "")
    holds, opens, wet, tick = {}, {}, {}, {}
    for at, code in cells.items():
        pieces = [code] if code else [0, *rules.PIPES]
        holds[at] = {piece: model.new_bool_var("") for piece in pieces}
        model.add_exactly_one(holds[at].values())
        for side in range(4):
            opens[at, side] = model.new_bool_var("")
            opening = [held for piece, held in holds[at].items() if piece >> side & 1]
            model.add(opens[at, side] == sum(opening))
        wet[at], tick[at] = model.new_bool_var(""), model.new_int_var(0, len(cells) + 1, "")
        model.add(tick[at] <= last_tick).only_enforce_if(wet[at])
        model.add(tick[at] == last_tick + 1).only_enforce_if(~wet[at])
        if code == 0:
            model.add(wet[at] + holds[at][0] == 1)
        elif code >= INLET:
            model.add(tick[at] == (last_tick if code >= OUTLET else 0))
    free = [at for at, code in cells.items() if code == 0]
    for kind, most in stock.items():
        model.add(sum(holds[at][pipe] for at in free for pipe in rules.KINDS[kind]) <= most)

    for at, code in cells.items():
        feeders = []
        for side, (down, right) in enumerate(rules.STEPS):
            to = (at[0] + down, at[1] + right)
            may_leak = tick[at] >= last_tick - 1
            if to not in cells:
                model.add(may_leak).only_enforce_if(opens[at, side])
                continue
            ours, theirs = opens[at, side], opens[to, (side + 2) % 4]
            model.add(may_leak).only_enforce_if([ours, ~theirs])
            model.add(tick[to] <= tick[at] + 1).only_enforce_if([ours, theirs])
            feeders.append(model.new_bool_var(""))
            model.add_bool_and([ours, theirs]).only_enforce_if(feeders[-1])
            model.add(tick[at] == tick[to] + 1).only_enforce_if(feeders[-1])
        if not INLET <= code < OUTLET:
            model.add_bool_or([*feeders, ~wet[at]])
    return Runs(model, holds, opens, wet, tick)


def solve(grid: Grid, stock: dict[str, int], limit: float) -> dict[str, Any]:
    model, holds, _, wet, _ = runs_of(grid, stock)
    model.maximize(sum(wet.values()) - 2)

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_workers = 2
    status = solver.solve(model)
    answer: dict[str, Any] = {
        "score": None,
        "proven": status in (cp_model.OPTIMAL, cp_model.INFEASIBLE),
        "seconds": solver.wall_time,
    }
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        solved = [row[:] for row in grid]
        for r, c in holds:
            solved[r][c] = next(piece for piece, held in holds[r, c].items() if solver.value(held))
        result = rules.flow(solved)
        assert result.delivered and result.score == round(solver.objective_value)
        answer |= {"score": result.score, "board": rules.write_grid(solved)}
    return answer


if __name__ == "__main__":
    level = rules.read_level(Path(sys.argv[1]).read_text(encoding="utf-8"))
    seconds = float(sys.argv[2]) if len(sys.argv) > 2 else 60
    print(json.dumps(solve(*level, seconds), ensure_ascii=False))
