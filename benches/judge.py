#!/usr/bin/env python3
"""Whether `riser test` catches each of wrong_solutions.c, and how far it shrinks the failure.

cargo build --release && benches/judge.py
"""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from generate import RISER

import rules

SOURCE = Path(__file__).with_name("wrong_solutions.c")


def main() -> None:
    mistakes = SOURCE.read_text().split("enum Mistake {")[1].split("}")[0].split(",")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "solution")
        subprocess.run(["cc", "-O2", "-o", program, SOURCE], check=True)
        for number, mistake in enumerate(mistakes):
            command = [RISER, "test", "--json", "--", str(program), str(number)]
            start = time.perf_counter()
            done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
            line = f"{mistake.strip():22} {time.perf_counter() - start:5.2f} s  "
            if done.returncode != (number > 0):
                raise SystemExit(f"{line}misjudged: {done.stdout}{done.stderr}")
            report = json.loads(done.stdout)
            line += f"{report['verdict']:10}"
            if number > 0:
                boards = rules.read_judge(report["smallest"])
                pipes = sum(0 < code < 16 for grid in boards for row in grid for code in row)
                line += f"sides {[len(grid) for grid in boards]}, {pipes} pipes: "
                line += report["mistake"] or "not named"
            print(line, flush=True)


if __name__ == "__main__":
    main()
