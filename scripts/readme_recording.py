#!/usr/bin/env python3
"""Draw the README's recording: drive `hooktui demo scripts`, and save captioned frames as an animated GIF.

    go build -o /tmp/hooktui . && scripts/readme_recording.py /tmp/hooktui docs/demo.gif

Needs what screenshot.py needs, and a working sandbox, since the guard really runs.
"""

import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from screenshot import MARGIN, render, terminal

COLUMNS, ROWS = 88, 26
CAPTION_HEIGHT, CAPTION_PAPER, CAPTION_INK = 60, (255, 214, 102), (22, 24, 30)
SECONDS = 4
# This stands in for the user's editor. It widens the guard's pattern.
EDITOR = """#!/bin/sh
for file; do :; done
mended=$(sed 's/rm -rf/rm -(rf|fr)/' "$file")
printf '%s\\n' "$mended" >"$file"
"""


@dataclass(frozen=True)
class Scene:
    keys: str
    shows: str  # a text that proves the caption; without it on the screen, nothing is saved
    caption: str


STORY = [
    Scene("", "Do not delete folders", "A guard blocks rm -rf, and hooktui shows what the model was told."),
    Scene("j x", "would let this", "The agent tries rm -fr. Press x to run the guard: it lets that through."),
    Scene("o", "exit status 2", "Press o, and widen it to rm -(rf|fr). The save runs it again: blocked."),
    Scene("g", "cut", "The model never read the rule against deleting: the handbook was cut."),
    Scene("O", "9 times in a row", "Press O for the whole session. A Stop hook looped nine times."),
    Scene("Escape \\; s c r i p t", "Actions", "Press ; and type a few letters to find any action."),
]


def captioned(screen: Image.Image, caption: str) -> Image.Image:
    frame = Image.new("RGB", (screen.width, screen.height + CAPTION_HEIGHT), CAPTION_PAPER)
    frame.paste(screen, (0, CAPTION_HEIGHT))
    font = ImageFont.truetype("DejaVuSans-Bold.ttf", 22)
    ImageDraw.Draw(frame).text((MARGIN, CAPTION_HEIGHT // 2), caption, CAPTION_INK, font, anchor="lm")
    return frame.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def main(binary: Path, out: Path) -> None:
    frames = []
    with tempfile.TemporaryDirectory() as home:
        editor = Path(home, "editor")
        editor.write_text(EDITOR)
        editor.chmod(0o755)
        folders = [f"{name}={home}" for name in ("HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "HOOKTUI_MANAGED_DIR")]
        command = [*folders, f"VISUAL={editor}", f"EDITOR={editor}", str(binary.resolve()), "demo", "scripts"]
        with terminal(command, COLUMNS, ROWS, light=False, quiet=2) as press:
            for number, scene in enumerate(STORY, 1):
                screen = press(scene.keys.split())
                if scene.shows not in (text := re.sub(r"\x1b\[[0-9;:]*m", "", screen)):
                    sys.exit(f"scene {number} lacks {scene.shows!r}:\n{text}")
                caption = f"{number}/{len(STORY)}  {scene.caption}"
                frames.append(captioned(render(screen, COLUMNS, ROWS, light=False), caption))
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=SECONDS * 1000, loop=0, optimize=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
