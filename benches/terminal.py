#!/usr/bin/env python3
"""Start-up, idling, memory, bytes and hints, measured on the real game through a terminal.

python3 benches/terminal.py [RISER]   (Linux: it reads /proc)
"""

import fcntl
import os
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RISER = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "target/release/riser"
BARE = ROOT / "target/release/examples/bare_ratatui"
FRAME_END = b"\x1b[?2026l"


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

    def processor_ms(self) -> float:
        """Of the main thread so far. Unlike the clock, it leaves out other programs' time."""
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e6

    def status(self, name: str, threads: str = "*") -> int:
        files = Path(f"/proc/{self.process.pid}/task").glob(f"{threads}/status")
        lines = (line for file in files for line in file.read_text().splitlines())
        return sum(int(line.split()[1]) for line in lines if name in line)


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


def bytes_written(name: str, file: Path, columns: int, rows: int) -> None:
    with running(RISER, file, columns=columns, rows=rows) as game:
        game.read_for(0.5)
        moves = []
        for key in b"llkkhhjj":
            os.write(game.fd, bytes([key]))
            moves.append(len(game.read_for(0.1)))
    with running(RISER, "replay", file, columns=columns, rows=rows) as game:
        game.read_for(0.5)
        os.write(game.fd, b" ")
        water = len(game.read_for(2)) // 2
    print(f"{name} at {columns}x{rows}: move {statistics.median(moves):.0f} B, water {water} B/s")


def edits() -> None:
    board = ROOT / "tests/fixtures/judge/fifty.in"
    # The last of the ways to play a judge board is the free one.
    screens = {"play": [b"", b"\x1b[F", b"\r"], "edit": [b""]}
    for (screen, keys), (columns, rows) in product(screens.items(), [(80, 24), (200, 60)]):
        with running(RISER, screen, board, "--case=1", columns=columns, rows=rows) as game:
            for key in keys:
                os.write(game.fd, key)
                game.read_for(1)
            times, before = [], game.processor_ms()
            for _ in range(70):
                times.append(game.answer_time(b" "))
                game.read_for(0.04)
            used = (game.processor_ms() - before) / len(times)
        print(
            f"{screen}, a key at 50x50 in {columns}x{rows}: median {statistics.median(times):.1f} ms, "
            f"{used:.1f} ms of processor time"
        )


def hint_time(game: Game) -> float:
    """The processor milliseconds, of all threads, that the next press of the hint key takes."""
    clock = (~game.process.pid << 3) | 2  # What clock_getcpuclockid gives on Linux.
    first = last = time.clock_gettime(clock)
    os.write(game.fd, b"i")
    while game.read_for(0.02) or time.clock_gettime(clock) > last:
        last = time.clock_gettime(clock)
    return 1000 * (last - first)


def hints() -> None:
    times = []
    # From the bare board, and after each of two strokes that need not lead to par.
    starts = [(b"", 24), (b"LJHKKLLJJH", 2), (b"KLLJJJHH", 2)]
    for level, (strokes, presses) in product(sorted(ROOT.glob("levels/**/*.toml")), starts):
        with running(RISER, level) as game:
            game.until(FRAME_END)
            os.write(game.fd, strokes)
            game.read_for(0.03)
            times += [(hint_time(game), level.stem) for _ in range(presses)]
    for slow, name in sorted(times, reverse=True)[:3]:
        print(f"of {len(times)} presses of the hint key, one on {name} took {slow:.0f} ms")


def main() -> None:
    build = ["cargo", "build", "--release", "--quiet", "--bin=riser", "--example=bare_ratatui"]
    subprocess.run(build, cwd=ROOT, check=True)
    start_up()
    idle()
    for columns, rows in [(80, 24), (200, 60)]:
        for name in ["the-crab", "the-riser"]:
            bytes_written(name, next(ROOT.glob(f"levels/**/*-{name}.toml")), columns, rows)
    edits()
    hints()


if __name__ == "__main__":
    main()
