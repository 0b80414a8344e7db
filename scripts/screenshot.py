#!/usr/bin/env python3
"""Run a command in tmux, press keys, and save the screen as a PNG.

    scripts/screenshot.py -o shot.png --size 160x45 --keys "n l Tab" -- ./hooktui demo

Needs tmux, Pillow and the DejaVu fonts. Keys are named as for tmux's send-keys. Each run has a tmux server of its own.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from PIL import Image, ImageDraw, ImageFont

RGB = tuple[int, int, int]
Press = Callable[[list[str]], str]

FONT_SIZE, CELL_W, CELL_H, MARGIN = 20, 12, 25, 18
PAPER: dict[bool, RGB] = {False: (22, 24, 30), True: (255, 255, 255)}
INK: dict[bool, RGB] = {False: (216, 221, 232), True: (31, 35, 40)}
BASIC = """000000 cd3131 0dbc79 b5a500 2472c8 bc3fbc 11a8cd c0c0c0
           666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff"""
ATTRIBUTES = {1: "bold", 2: "faint", 3: "italic", 4: "underline", 7: "reverse"}
# Box characters are drawn as strokes, as terminals do, so that they join up: the arms, and the thickness.
STROKES = {"─": ("lr", 1), "│": ("ud", 1), "━": ("lr", 3), "┃": ("ud", 3), "╶": ("r", 1)}
CORNERS = {"╭": (1, 1, 180), "╮": (-1, 1, 270), "╯": (-1, -1, 0), "╰": (1, -1, 90)}


@dataclass(frozen=True)
class Pen:
    fg: RGB | None = None
    bg: RGB | None = None
    bold: bool = False
    faint: bool = False
    italic: bool = False
    underline: bool = False
    reverse: bool = False


def indexed(n: int) -> RGB:
    if n < 16:
        r, g, b = bytes.fromhex(BASIC.split()[n])
    elif n < 232:
        r, g, b = (0 if v == 0 else 55 + 40 * v for v in ((n - 16) // 36, (n - 16) // 6 % 6, (n - 16) % 6))
    else:
        r = g = b = 8 + 10 * (n - 232)
    return r, g, b


def restyle(pen: Pen, parameters: str) -> Pen:
    codes = iter(int(code.split(":")[0] or 0) for code in parameters.split(";"))
    change: dict[str, Any] = {}
    for code in codes:
        side = "fg" if code // 10 in (3, 9) else "bg"
        if code == 0:
            pen, change = Pen(), {}
        elif code in ATTRIBUTES:
            change[ATTRIBUTES[code]] = True
        elif code in (38, 48):
            change[side] = indexed(next(codes)) if next(codes) == 5 else (next(codes), next(codes), next(codes))
        elif code in (39, 49):
            change[side] = None
        elif code >= 30:
            change[side] = indexed(code % 10 + (8 if code >= 90 else 0))
    return replace(pen, **change)


def cells(screen: str) -> Iterator[tuple[int, int, int, str, Pen]]:
    """Yield each character with its column, row, width and pen."""
    pen = Pen()
    for row, line in enumerate(screen.split("\n")):
        column = 0
        for match in re.finditer(r"\x1b\[([0-9;:]*)m|(.)", line):
            if (char := match[2]) is None:
                pen = restyle(pen, match[1])
            elif unicodedata.category(char) not in ("Mn", "Me", "Cf"):
                width = 2 if unicodedata.east_asian_width(char) in "WF" else 1
                yield column, row, width, char, pen
                column += width


def draw_box(draw: ImageDraw.ImageDraw, x: int, y: int, char: str, ink: RGB) -> None:
    cx, cy, r = x + CELL_W // 2, y + CELL_H // 2, CELL_W // 2
    if char in CORNERS:
        dx, dy, angle = CORNERS[char]
        ox, oy = cx + dx * r, cy + dy * r
        draw.arc((ox - r, oy - r, ox + r, oy + r), angle, angle + 90, ink)
        draw.line((cx, oy, cx, cy + dy * (CELL_H // 2)), ink)
    elif char == "▌":
        draw.rectangle((x, y, cx - 1, y + CELL_H - 1), ink)
    else:
        arms, thickness = STROKES[char]
        ends = {"l": (x, cy), "r": (x + CELL_W - 1, cy), "u": (cx, y), "d": (cx, y + CELL_H - 1)}
        for arm in arms:
            draw.line((cx, cy, *ends[arm]), ink, thickness)


def render(screen: str, columns: int, rows: int, light: bool) -> Image.Image:
    faces = {(False, False): "", (True, False): "-Bold", (False, True): "-Oblique", (True, True): "-BoldOblique"}
    fonts = {key: ImageFont.truetype(f"DejaVuSansMono{face}.ttf", FONT_SIZE) for key, face in faces.items()}
    image = Image.new("RGB", (columns * CELL_W + 2 * MARGIN, rows * CELL_H + 2 * MARGIN), PAPER[light])
    draw = ImageDraw.Draw(image)
    glyphs = []
    for column, row, width, char, pen in cells(screen):
        x, y = MARGIN + column * CELL_W, MARGIN + row * CELL_H
        ink, paper = pen.fg or INK[light], pen.bg or PAPER[light]
        if pen.reverse:
            ink, paper = paper, ink
        if pen.faint:
            ink = (ink[0] + paper[0]) // 2, (ink[1] + paper[1]) // 2, (ink[2] + paper[2]) // 2
        draw.rectangle((x, y, x + width * CELL_W - 1, y + CELL_H - 1), paper)
        if pen.underline:
            draw.line((x, y + CELL_H - 2, x + width * CELL_W - 1, y + CELL_H - 2), ink)
        glyphs.append((x, y, char, ink, fonts[pen.bold, pen.italic]))
    for x, y, char, ink, font in glyphs:
        if char in STROKES or char in CORNERS or char == "▌":
            draw_box(draw, x, y, char, ink)
        elif char != " ":
            draw.text((x, y), char, ink, font)
    return image


@contextmanager
def terminal(command: list[str], columns: int, rows: int, light: bool, quiet: float) -> Iterator[Press]:
    """Start a command, and yield a function that presses keys and returns the screen once it is still."""
    with tempfile.TemporaryDirectory() as folder:

        def tmux(*args: str) -> str:
            argv = ["tmux", "-u", "-f", os.devnull, "-S", os.path.join(folder, "socket"), *args]
            return subprocess.run(argv, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

        def settled() -> str:
            screen, since, deadline = "", time.monotonic(), time.monotonic() + 30
            while (not screen.strip() or time.monotonic() - since < quiet) and time.monotonic() < deadline:
                time.sleep(0.05)
                if (now := tmux("capture-pane", "-p", "-e", "-N")) != screen:
                    screen, since = now, time.monotonic()
            return screen

        def press(keys: list[str]) -> str:
            for key in keys:
                tmux("send-keys", "--", key)
                time.sleep(0.1)
            return settled()

        colours = "0;15" if light else "15;0"
        environment = ["env", "TERM=xterm-256color", "COLORTERM=truecolor", f"COLORFGBG={colours}"]
        tmux("start-server", ";", "set", "-g", "remain-on-exit", "on", ";", "set", "-g", "status", "off", ";",
             "new-session", "-d", "-x", str(columns), "-y", str(rows), *environment, *command)
        try:
            yield press
        finally:
            tmux("kill-server")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("-o", "--output", help="the PNG to write; without it the screen is printed as text")
    parser.add_argument("--size", default="160x45", help="COLUMNSxROWS (default: %(default)s)")
    parser.add_argument("--keys", default="", help="keys to press, with spaces between")
    parser.add_argument("--light", action="store_true", help="act as a terminal with a white background")
    parser.add_argument("--quiet", type=float, default=0.6, help="seconds of stillness to wait for")
    parser.add_argument("command", nargs="+")
    args = parser.parse_args()
    if not (size := re.fullmatch(r"([1-9]\d*)[xX×]([1-9]\d*)", args.size)):
        parser.error("--size is like 80x24")
    columns, rows = int(size[1]), int(size[2])
    with terminal(args.command, columns, rows, args.light, args.quiet) as press:
        screen = press([])
        if args.keys:
            screen = press(args.keys.split())
    if args.output:
        render(screen, columns, rows, args.light).save(args.output, optimize=True)
    else:
        sys.stdout.write(re.sub(r"\x1b\[[0-9;:]*m", "", screen))


if __name__ == "__main__":
    main()
