#!/usr/bin/env python3
"""Start-up, idling, memory, frames and hints, measured on the real game through a terminal.

python3 benches/terminal.py        (Linux: it reads /proc)
"""

import fcntl
import os
import select
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RISER = ROOT / "target/release/riser"
BARE = ROOT / "target/release/examples/bare_ratatui"
FRAME_END = b"\x1b[?2026l"
# A frame holds only what changed, so a hint is known by its colour and not by its words.
HINT_COLOUR, GOOD_COLOUR = b"38;2;231;155;255", b"38;2;98;217;138"


class Game:
    def __init__(self, command: list[str], home: str, columns: int, rows: int) -> None:
        self.fd, tty = os.openpty()
        fcntl.ioctl(tty, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        environment = {"HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=tty, stdout=tty, stderr=tty, env=environment, start_new_session=True
        )
        os.close(tty)

    def until(self, *marks: bytes) -> None:
        output = b""
        while not any(mark in output for mark in marks):
            if not select.select([self.fd], [], [], 30)[0]:
                raise TimeoutError(f"never saw {marks}")
            output += os.read(self.fd, 1 << 20)

    def read_for(self, seconds: float) -> bytes:
        output, deadline = b"", time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            if select.select([self.fd], [], [], left)[0]:
                output += os.read(self.fd, 1 << 20)
        return output

    def answer_time(self, key: bytes, *marks: bytes) -> float:
        """Milliseconds from a key to the end of its frame, or to one of `marks`."""
        start = time.perf_counter()
        os.write(self.fd, key)
        self.until(*marks or [FRAME_END])
        return 1000 * (time.perf_counter() - start)

    def status(self, name: str, threads: str = "*") -> int:
        files = Path(f"/proc/{self.process.pid}/task").glob(f"{threads}/status")
        lines = (line for file in files for line in file.read_text().splitlines())
        return sum(int(line.split()[1]) for line in lines if name in line)

    def main_thread_time(self) -> float:
        """Milliseconds on a processor."""
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e6


@contextmanager
def running(*command: object, columns: int = 80, rows: int = 24) -> Iterator[Game]:
    with tempfile.TemporaryDirectory() as home:
        game = Game([str(word) for word in command], home, columns, rows)
        try:
            yield game
        finally:
            game.process.kill()
            game.process.wait()
            os.close(game.fd)


def first_frame(program: Path) -> float:
    with running(program) as game:
        game.until(b"help")
        return 1000 * (time.perf_counter() - game.started)


def start_up() -> None:
    pairs = [(first_frame(RISER), first_frame(BARE)) for _ in range(200)]
    riser, bare = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"first frame: {riser:.2f} ms, bare ratatui {bare:.2f} ms, {riser / bare:.2f}x")


def idle() -> None:
    with running(RISER) as game:
        for key in (b"", b"\r", b"L"):
            os.write(game.fd, key)
            game.read_for(0.5)
        switches = game.status("ctxt_switches")
        output = game.read_for(5)
        wakes = game.status("ctxt_switches") - switches
        peak = game.status("VmHWM", str(game.process.pid)) / 1024
        print(f"5 s idle on a level: {wakes} wake-ups, {len(output)} bytes; peak {peak:.1f} MB")


def snake(side: int) -> str:
    """A judge file whose one line fills an even-sided board: the longest run that there is."""
    rows = [[3 if row % 2 else 9, *[5] * (side - 2), 12 if row % 2 else 6] for row in range(side)]
    rows[0][0], rows[-1][0] = 17, 33
    return f"1\n{side}\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def frame_costs(file: Path) -> tuple[float, float, float]:
    """A frame of the water running, a move of the cursor, and an edit that reflows the board."""
    with running(RISER, file, columns=200, rows=60) as game:
        game.read_for(1)
        move = statistics.median(game.answer_time(key) for key in [b"j"] * 50 + [b"k"] * 50)
        edits = [game.answer_time(key) for key in [b"7", b"u"] * 10]
        game.answer_time(b"m")
        # Past the walk through the reasoning, which a very large board does not offer.
        game.answer_time(b"kk\r")
        before = game.main_thread_time()
        drawn = game.read_for(1.5).count(FRAME_END)
        return (game.main_thread_time() - before) / drawn, move, statistics.median(edits[1::2])


def frames(name: str, file: Path) -> None:
    runs = zip(*(frame_costs(file) for _ in range(5)), strict=True)
    frame, move, edit = (f"{statistics.median(t):.1f} ({min(t):.1f}-{max(t):.1f})" for t in runs)
    print(f"{name}, in ms: frame {frame}, move {move}, edit {edit}")


def hints() -> None:
    times = []
    # From the bare board, and from a few strokes that need not lead to par.
    trials = product(sorted(ROOT.glob("levels/*/*.toml")), [b"", b"LJHKKLLJJH", b"KLLJJJHH"])
    for level, strokes in trials:
        with running(RISER, level) as game:
            game.until(FRAME_END)
            os.write(game.fd, strokes)
            game.read_for(0.05)
            times.append(game.answer_time(b"i", HINT_COLOUR, GOOD_COLOUR))
    print(f"hint: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    build = ["cargo", "build", "--release", "--quiet", "--bin=riser", "--example=bare_ratatui"]
    subprocess.run(build, cwd=ROOT, check=True)
    start_up()
    idle()
    frames("The riser", next(ROOT.glob("levels/*/*-the-riser.toml")))
    with tempfile.TemporaryDirectory() as folder:
        for side in (50, 1000):
            board = Path(folder, "snake.in")
            board.write_text(snake(side))
            frames(f"{side}x{side}", board)
    hints()


if __name__ == "__main__":
    main()
