#!/usr/bin/env python3
"""Makes the README's pictures from the real program.

pip install pyte pillow        (it also needs the DejaVu Sans Mono font)
cargo build --release && python3 assets/screenshot.py
"""

import fcntl
import os
import select
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
RISER = ROOT / "target/release/riser"
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT = 12, 23
# Fonts' blocks leave seams, so these are drawn as rectangles: from and to, in halves of a cell.
BLOCKS = {"█": (0, 2), "▀": (0, 1), "▄": (1, 2)}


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


def picture(screen: pyte.Screen) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(ROWS):
        for column in range(COLUMNS):
            cell, x, y = screen.buffer[row][column], column * CELL_WIDTH, row * CELL_HEIGHT
            ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
            draw.rectangle((x, y, x + CELL_WIDTH, y + CELL_HEIGHT), fill=f"#{paper}")
            if cell.data in BLOCKS:
                top, bottom = (y + CELL_HEIGHT * half // 2 for half in BLOCKS[cell.data])
                draw.rectangle((x, top, x + CELL_WIDTH, bottom), fill=f"#{ink}")
            elif cell.data != " ":
                draw.text((x, y), cell.data, font=fonts[cell.bold], fill=f"#{ink}")
    return image


def main() -> None:
    level = next(ROOT.glob("levels/*/*-the-crab.toml"))
    end_and_step_back = ["\x1b[F", "h"]
    screens = {
        "race": screen_after(["replay", str(level)], end_and_step_back),
        "hint": screen_after([str(level.parent), "--case", level.name[:2]], ["i"] * 24),
    }
    for name, screen in screens.items():
        picture(screen).save(ROOT / f"assets/{name}.png", optimize=True)


if __name__ == "__main__":
    main()
