#!/usr/bin/env python3
"""Makes the README's pictures from the real program.

pip install pyte pillow        (it also needs the DejaVu Sans Mono font)
cargo build --release && python3 assets/screenshot.py [RISER]
"""

import fcntl
import json
import os
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
RISER = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "target/release/riser"
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT = 12, 22
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
# Fonts' blocks leave seams, so these are drawn as rectangles. A block's place here is the mask of
# its quarters, in reading order.
BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
LAST_FRAME_MS = 3000


def screen_after(arguments: list[str], keys: list[str]) -> pyte.Screen:
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    fd, tty = os.openpty()
    fcntl.ioctl(tty, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    with tempfile.TemporaryDirectory() as home:
        command = [str(RISER), *arguments]
        environment = {"HOME": home, "COLORTERM": "truecolor"}
        with subprocess.Popen(command, stdin=tty, stdout=tty, env=environment) as game:
            for key in ["", *keys]:
                os.write(fd, key.encode())
                deadline = time.monotonic() + 0.5
                while select.select([fd], [], [], max(0, deadline - time.monotonic()))[0]:
                    stream.feed(os.read(fd, 1 << 16))
            game.kill()
    return screen


@cache
def character(glyph: str, ink: str, paper: str, is_bold: bool) -> Image.Image:
    image = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), f"#{paper}")
    if glyph in BLOCKS:
        width, height = CELL_WIDTH // 2, CELL_HEIGHT // 2
        for quarter, (y, x) in enumerate(product((0, height), (0, width))):
            if BLOCKS.index(glyph) >> quarter & 1:
                image.paste(f"#{ink}", (x, y, x + width, y + height))
    else:
        ImageDraw.Draw(image).text((0, -1), glyph, font=FONTS[is_bold], fill=f"#{ink}")
    return image


def picture(screen: pyte.Screen) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
    for row, column in product(range(ROWS), range(COLUMNS)):
        cell = screen.buffer[row][column]
        ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
        # A blank may have been drawn before any ink was chosen.
        drawn = character(cell.data, paper if ink == "default" else ink, paper, cell.bold)
        image.paste(drawn, (column * CELL_WIDTH, row * CELL_HEIGHT))
    return image


def film(level: Path, gif: Path) -> None:
    """Plays the game's own asciicast of a level's solution into a GIF."""
    with tempfile.TemporaryDirectory() as folder:
        cast = Path(folder) / "run.cast"
        subprocess.run([RISER, "replay", level, "--pace", "slow", "--export", cast], check=True)
        events = [json.loads(line) for line in cast.read_text(encoding="utf-8").splitlines()[1:]]
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.Stream(screen)
    frames, durations = [], []
    for (start, _, output), (end, _, _) in pairwise(events):
        stream.feed(output)
        frames.append(picture(screen))
        durations.append(round(1000 * (end - start)))
    durations[-1] = LAST_FRAME_MS
    frames[0].save(gif, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def main() -> None:
    level = next(ROOT.glob("levels/**/*-the-crab.toml"))
    film(level, ROOT / "assets/race.gif")
    hint = screen_after([str(ROOT / "assets/lost-race.toml")], ["i"])
    picture(hint).save(ROOT / "assets/hint.png", optimize=True)


if __name__ == "__main__":
    main()
