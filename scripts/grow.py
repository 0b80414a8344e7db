#!/usr/bin/env python3
"""Write one session of about MB megabytes to stdout, by repeating transcripts with fresh ids.

usage: grow.py MB [--codex | TRANSCRIPT...]

Without transcripts it repeats the edit-heavy ones in the folder that HOOKTUI_CORPUS names, or else the recordings.
With --codex it repeats a recorded session of Codex CLI.
"""

import itertools
import os
import re
import sys
from pathlib import Path

EDIT_HEAVY = ["v2.0.42-*.jsonl", "v2.0.55-*/a7*.jsonl", "v2.1.39-*/ae*.jsonl", "v2.1.98-*.jsonl"]
RECORDINGS = Path(__file__).resolve().parent.parent / "testdata" / "recordings"
UUID_START = re.compile(rb"\b[0-9a-f]{4}(?=[0-9a-f]{4}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b)")
ID_PREFIX = re.compile(rb"\b(toolu_|msg_|call_(?=[0-9a-f]{8}))")
CODEX_AGENT = re.compile(rb'"agent_thread_id":"[^"]*",')
CODEX_ONCE = re.compile(rb'^.*"type":"session_meta".*\n', re.MULTILINE)
SESSION_ID = re.compile(rb'"sessionId": ?"[^"]*"')


def default_sources() -> list[Path]:
    if corpus := os.environ.get("HOOKTUI_CORPUS"):
        return [path for glob in EDIT_HEAVY for path in sorted(Path(corpus).glob(glob))]
    return sorted(RECORDINGS.glob("*/projects/*/*.jsonl"))


def main(megabytes: float, paths: list[Path]) -> None:
    left = int(megabytes * 1e6)
    for turn, text in enumerate(itertools.cycle(path.read_bytes().rstrip(b"\n") + b"\n" for path in paths)):
        if left <= 0:
            return
        tag = b"%04x" % turn
        text = CODEX_AGENT.sub(b"", CODEX_ONCE.sub(b"", text) if turn else text)
        text = ID_PREFIX.sub(rb"\g<1>" + tag, UUID_START.sub(tag, text))
        left -= sys.stdout.buffer.write(SESSION_ID.sub(b'"sessionId":"00000000-0000-4000-8000-000000000000"', text))


if __name__ == "__main__":
    if sys.argv[2:] == ["--codex"]:
        main(float(sys.argv[1]), sorted(RECORDINGS.glob("codex-orchard/*/sessions/*/*/*/*.jsonl"))[:1])
    else:
        main(float(sys.argv[1]), [Path(arg) for arg in sys.argv[2:]] or default_sources())
