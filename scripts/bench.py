#!/usr/bin/env python3
"""Measure hooktui against yardsticks in the same run, and print the ratios as a Markdown table.

usage: bench.py [--runs N] [--only TEXT] TRANSCRIPT

TRANSCRIPT is a session of about 100 MB, such as grow.py writes. Needs Go and jq.
"""

import argparse
import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GATES = ROOT / "scripts" / "bench"
EXAMPLES = ROOT / "docs" / "examples"
TWINS = EXAMPLES / "python" / "twins.py"
YAML = [EXAMPLES / f"{name}.yaml" for name in re.findall(r'label="(\w+)"', TWINS.read_text())]
FRAME = 1 / 60
GO_ENV = dict(os.environ)  # with the real home, where Go keeps its caches


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Row:
    work: str
    yardstick: str
    target: float
    ratio: Callable[[], float]


def run_once(command: tuple[str, ...]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024)


def first_frame(command: tuple[str, ...]) -> float:
    """Seconds from starting the command in a terminal until the footer, a frame's last line, has been drawn."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (45, 160))
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdin=terminal, stdout=terminal, stderr=terminal, env={**os.environ, "TERM": "xterm-256color"}
    )
    os.close(terminal)
    try:
        drawn = b""
        while b" help" not in drawn:
            drawn += os.read(screen, 1 << 16)
        return time.perf_counter() - start
    except OSError:
        raise SystemExit(f"{' '.join(command)} drew no frame") from None
    finally:
        process.kill()
        process.wait()
        os.close(screen)


def slow_step(transcript: str) -> float:
    """Seconds that a step to a random event takes at the 99th percentile."""
    command = ["go", "test", "./tui/internal/app", "-run=^$", "-bench=StepToAnyEvent", "-benchtime=2000x"]
    env = {**GO_ENV, "HOOKTUI_BENCH": os.path.abspath(transcript)}
    output = subprocess.run(command, cwd=ROOT, env=env, check=True, capture_output=True, text=True).stdout
    return float(re.findall(r"([\d.]+) p99-ms", output)[0]) / 1000


def hook_call(command: tuple[str, ...], payload: dict[str, object]) -> float:
    """Seconds that a command takes to end in silence, given a payload."""
    stdin = json.dumps(payload).encode()
    start = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    if done.returncode or done.stdout or done.stderr:
        raise SystemExit(f"{' '.join(command)} did not skip: {done.stderr.decode()}")
    return time.perf_counter() - start


def live_rows(hooktui: str, transcript: str, runs: int) -> list[Row]:
    gates = tuple(f"--hooks={path}" for path in YAML)
    python = (sys.executable, "-c", "import json")
    listing: dict[str, object] = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}}

    def skip(payload: dict[str, object], path: str, *flags: str) -> float:
        payload = {**payload, "session_id": "bench", "transcript_path": os.path.abspath(path)}
        command = (hooktui, "run", "--judge=false", *flags)
        pairs = [(hook_call(command, payload), hook_call(python, payload)) for _ in range(runs * 10)]
        return min(ours for ours, _ in pairs) / min(theirs for _, theirs in pairs)

    def spent() -> float:
        gate = f"--hooks={GATES / 'once.yaml'}"
        stop: dict[str, object] = {"hook_event_name": "Stop", "session_id": "bench"}
        subprocess.run((hooktui, "run", gate), input=json.dumps(stop).encode(), capture_output=True, check=True)
        return skip(stop, transcript, gate)

    against = "`python3 -c 'import json'`"
    return [
        Row("`run`, an event that skips", against, 1, lambda: skip(listing, f"{hooktui}.jsonl", *gates)),
        Row("`run`, the same with the long transcript", against, 2, lambda: skip(listing, transcript, *gates)),
        Row("`run`, a skip by `max_fires` with the long transcript", against, 2, spent),
    ]


def rows(hooktui: str, transcript: str, runs: int) -> list[Row]:
    @cache
    def best(*command: str) -> Cost:
        return min((run_once(command) for _ in range(runs)), key=lambda cost: cost.seconds)

    def jq() -> float:
        return best("jq", "-c", ".type", transcript).seconds

    def replay(*hooks: Path) -> float:
        return best(hooktui, "replay", transcript, "--format", "json", *(f"--hooks={path}" for path in hooks)).seconds

    def scan(hooks: str) -> Cost:
        return best(hooktui, "scan", transcript, "--format", "json", "--hooks", hooks)

    def opening() -> float:
        return min(first_frame((hooktui, "replay", transcript, "--hooks", "examples")) for _ in range(runs))

    return [
        Row("`scan`, one gate that parses no code", "jq", 0.15, lambda: scan(str(GATES / "plain.yaml")).seconds / jq()),
        Row("`scan`, the example gates", "jq", 0.5, lambda: scan("examples").seconds / jq()),
        Row("`scan`, peak memory", "the file", 0.75, lambda: scan("examples").peak_bytes / os.path.getsize(transcript)),
        Row("The screen's first frame", "jq", 0.05, lambda: opening() / jq()),
        Row("A step to any event, 99th percentile", "a 60 Hz frame", 1, lambda: slow_step(transcript) / FRAME),
        Row("`replay --format json`, no hook listening", "jq", 1, lambda: replay(GATES / "deaf.yaml") / jq()),
        Row("`replay`, declarative Python hooks", "their YAML twins", 1.5, lambda: replay(TWINS) / replay(*YAML)),
        *live_rows(hooktui, transcript, runs),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("transcript")
    parser.add_argument("--runs", type=int, default=5, help="runs of each command, of which the fastest counts")
    parser.add_argument("--only", default="", help="measure only the rows that hold this text")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        hooktui = f"{scratch}/bin/hooktui"
        subprocess.run(["go", "build", "-o", hooktui, "."], cwd=ROOT, check=True)
        os.environ.update(HOME=scratch, CLAUDE_CONFIG_DIR=scratch, XDG_CONFIG_HOME=scratch, XDG_STATE_HOME=scratch)
        print("| Work | Against | Target | Measured |\n|---|---|---|---|")
        for row in rows(hooktui, args.transcript, args.runs):
            if args.only in row.work:
                print(f"| {row.work} | {row.yardstick} | ≤ {row.target:g} × | {row.ratio():.3g} × |", flush=True)


if __name__ == "__main__":
    main()
