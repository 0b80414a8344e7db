#!/usr/bin/env python3
"""Measure hooktui against yardsticks in the same run, and print the ratios as a Markdown table.

usage: bench.py [--runs N] [--only TEXT] TRANSCRIPT [TEN_TIMES]

TRANSCRIPT is a session of about 100 MB, and TEN_TIMES one of 1 GB, such as grow.py writes. Needs Linux, Go, jq,
git and bubblewrap.
"""

import argparse
import itertools
import json
import os
import pty
import re
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from guard import bare_runs, write_calls, write_project
from turns import write_agents, write_session, write_short_lines

ROOT = Path(__file__).resolve().parent.parent
GATES = ROOT / "scripts" / "bench"
EXAMPLES = ROOT / "docs" / "examples"
TWINS = EXAMPLES / "python" / "twins.py"
YAML = [EXAMPLES / f"{name}.yaml" for name in re.findall(r'label="(\w+)"', TWINS.read_text())]
FRAME = 1 / 60
FOOTER = b" help"  # in a frame's last line
DECIDED = b"diff_review.yaml"  # below the decision of the example gate that listens to Stop
FOLDERS = ("HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "HOOKTUI_MANAGED_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
GO_ENV = dict(os.environ)  # with the real home, where Go keeps its caches


@dataclass(frozen=True)
class Row:
    work: str
    yardstick: str
    target: float
    ratios: Callable[[], list[float]]  # one for each run


def seconds(command: tuple[str, ...]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def peak_bytes(command: tuple[str, ...]) -> int:
    """A small process starts the command, since on Linux a child's peak is never below that of its parent."""
    parent = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output((sys.executable, "-c", parent, *command), stdin=subprocess.DEVNULL)) * 1024


@contextmanager
def on_terminal(command: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Start the command in a terminal, and give its process id and the descriptor of its screen."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (45, 160))
    process = subprocess.Popen(
        command, stdin=terminal, stdout=terminal, stderr=terminal, env={**os.environ, "TERM": "xterm-256color"}
    )
    os.close(terminal)
    try:
        yield process.pid, screen
    except OSError:
        raise SystemExit(f"{' '.join(command)} drew no frame") from None
    finally:
        process.kill()
        process.wait()
        os.close(screen)


def until_drawn(command: tuple[str, ...], text: bytes) -> float:
    """Seconds from starting the command until it has drawn the text."""
    start = time.perf_counter()
    with on_terminal(command) as (_, screen):
        drawn = b""
        while text not in drawn:
            drawn += os.read(screen, 1 << 16)
        return time.perf_counter() - start


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def screen_peak(command: tuple[str, ...]) -> int:
    """The most memory that the screen has held by the time that it has replayed everything and gone idle."""
    with on_terminal(command) as (pid, screen):
        worked, before = 0.0, -1.0
        while worked - before > 0.05:
            until = time.monotonic() + 1
            while (left := until - time.monotonic()) > 0:
                if select.select([screen], [], [], left)[0]:
                    os.read(screen, 1 << 16)
            before, worked = worked, cpu_seconds(pid)
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024


def slowest(benchmark: str, times: int, transcript: str) -> float:
    """Seconds that one of the screen's Go benchmarks reports at the 99th percentile."""
    command = ["go", "test", "./tui/internal/app", "-run=^$", f"-bench={benchmark}", f"-benchtime={times}x"]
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

    def skip(payload: dict[str, object], path: str, *flags: str) -> list[float]:
        payload = {**payload, "session_id": "bench", "transcript_path": os.path.abspath(path)}
        command = (hooktui, "run", "--judge=false", *flags)
        return [hook_call(command, payload) / hook_call(python, payload) for _ in range(runs * 10)]

    def start_up() -> list[float]:
        return [seconds((hooktui, "--version")) / seconds(python) for _ in range(runs * 10)]

    def spent() -> list[float]:
        gate = f"--hooks={GATES / 'once.yaml'}"
        stop: dict[str, object] = {"hook_event_name": "Stop", "session_id": "bench"}
        subprocess.run((hooktui, "run", gate), input=json.dumps(stop).encode(), capture_output=True, check=True)
        return skip(stop, transcript, gate)

    against = "`python3 -c 'import json'`"
    return [
        Row("Start-up, `--version`", against, 1, start_up),
        Row("`run`, an event that skips", against, 1, lambda: skip(listing, f"{hooktui}.jsonl", *gates)),
        Row("`run`, the same with the long transcript", against, 2, lambda: skip(listing, transcript, *gates)),
        Row("`run`, a skip by `max_fires` with the long transcript", against, 2, spent),
    ]


def growing_rows(hooktui: str, transcript: str, runs: int) -> list[Row]:
    """The cost of one more line, in a copy of the session against a copy of its first tenth."""
    prompts = (f"Prompt {n}." for n in itertools.count())

    def copies() -> tuple[Path, Path]:
        data = Path(transcript).read_bytes()
        long, short = Path(f"{hooktui}-long.jsonl"), Path(f"{hooktui}-tenth.jsonl")
        long.write_bytes(data)
        short.write_bytes(data[: data.index(b"\n", len(data) // 10) + 1])
        return long, short

    def add_prompt(path: Path) -> str:
        text = next(prompts)
        with path.open("a") as file:
            print(json.dumps({"type": "user", "message": {"role": "user", "content": text}}), file=file)
        return text

    def stop(path: Path) -> float:
        payload = {"hook_event_name": "Stop", "session_id": add_prompt(path), "transcript_path": str(path)}
        judge = """--judge=cat >/dev/null; echo '{"block": false, "reasoning": "Done."}'"""
        return hook_call((hooktui, "run", judge, f"--hooks={GATES / 'window.yaml'}"), dict(payload))

    def window() -> list[float]:
        long, short = copies()
        return [stop(long) / stop(short) for _ in range(runs * 10 + 1)][1:]  # the first run leaves the bookmark

    def follow(path: Path) -> list[float]:
        """The CPU time of each update. The first two are left out, since they overlap with opening."""
        command = (hooktui, "replay", str(path), "--follow", "--hooks=examples", "--format=json", "--event=Stop:last")
        worked = []
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            for _ in range(runs + 2):
                text = add_prompt(path)
                if not any(text in printed for printed in process.stdout or ()):
                    raise SystemExit(f"{' '.join(command)} ended")
                worked.append(cpu_seconds(process.pid))
            process.kill()
        return [after - before for before, after in itertools.pairwise(worked[1:])]

    def following() -> list[float]:
        long, short = copies()
        return [a / b for a, b in zip(follow(long), follow(short), strict=True)]

    return [
        Row("`run`, a gate with a transcript window, 100 MB", "10 MB", 1.5, window),
        Row("`replay --follow`, one new line, 100 MB", "10 MB", 2, following),
    ]


def command_rows(hooktui: str, runs: int) -> list[Row]:
    project, session, calls = Path(f"{hooktui}-project"), Path(f"{hooktui}-calls.jsonl"), 1000

    def prepare() -> None:
        if not project.exists():
            write_project(project)
            write_calls(session, project, calls)

    def guard() -> list[float]:
        prepare()
        scan = (hooktui, "scan", str(session), f"--project={project}", "--run-commands", "--format=json")
        return [seconds(scan) / seconds(bare_runs(project, calls)) for _ in range(runs)]

    def again() -> list[float]:
        prepare()
        command = ["go", "test", "./replay/settings", "-run=^$", "-bench=RunAgain", "-benchtime=20x", f"-count={runs}"]
        env = {**GO_ENV, "HOOKTUI_BENCH": str(session)}
        output = subprocess.run(command, cwd=ROOT, env=env, check=True, capture_output=True, text=True).stdout
        return [float(ms) / 100 for ms in re.findall(r"([\d.]+) start-ms", output)]

    return [
        Row("`scan --run-commands`, 1,000 runs of a `jq` guard among 5,000 files", "the guard, bare", 1.5, guard),
        Row("A saved script starts again at one event, among 5,000 files", "100 ms", 1, again),
    ]


def release_rows(runs: int) -> list[Row]:
    """Needs HOOKTUI_RELEASES, and measures the last interpreter that it names."""

    def event() -> list[float]:
        command = ["go", "test", "./replay/pyhooks", "-run=^$", "-bench=RealEvent", "-benchtime=1x", f"-count={runs}"]
        output = subprocess.run(command, cwd=ROOT, env=GO_ENV, check=True, capture_output=True, text=True).stdout
        return [float(ratio) for ratio in re.findall(r"([\d.]+) times-bare", output)]

    row = Row("An event, decided and explained by the real captain-hook", "a bare driver", 1.3, event)
    return [row] if GO_ENV.get("HOOKTUI_RELEASES") else []


def rows(hooktui: str, transcript: str, large: str | None, runs: int) -> list[Row]:
    def paired(work: tuple[str, ...], yardstick: tuple[str, ...]) -> Callable[[], list[float]]:
        return lambda: [seconds(work) / seconds(yardstick) for _ in range(runs)]

    jq = ("jq", "-c", ".type", transcript)

    def replay(*hooks: Path) -> tuple[str, ...]:
        return hooktui, "replay", transcript, "--format", "json", *(f"--hooks={path}" for path in hooks)

    def scan(hooks: str | Path, path: str = transcript) -> tuple[str, ...]:
        return hooktui, "scan", path, "--format", "json", f"--hooks={hooks}"

    def screen(path: str) -> tuple[str, ...]:
        return hooktui, "replay", path, "--hooks", "examples"

    def each_run(measure: Callable[[], float]) -> Callable[[], list[float]]:
        return lambda: [measure() for _ in range(runs)]

    def opening(path: str) -> Callable[[], list[float]]:
        return each_run(lambda: until_drawn(screen(path), FOOTER) / seconds(jq))

    def memory_rows(path: str, name: str, target: float) -> list[Row]:
        size = os.path.getsize(path)
        scanning = each_run(lambda: peak_bytes(scan("examples", path)) / size)
        debugging = each_run(lambda: screen_peak(screen(path)) / size)
        return [
            Row(f"`scan`, peak memory{name}", "the file", target, scanning),
            Row(f"The screen, peak memory{name}", "the file", target, debugging),
        ]

    def large_rows(path: str) -> list[Row]:
        def growth(hooks: str | Path) -> Callable[[], list[float]]:
            return paired(scan(hooks, path), scan(hooks))

        return [
            Row("The screen's first frame, 1 GB", "jq on 100 MB", 0.05, opening(path)),
            *memory_rows(path, ", 1 GB", 0.3),
            Row("`scan`, the example gates, 1 GB", "100 MB", 11, growth("examples")),
            Row("`scan`, history and diff gates, 1 GB", "100 MB", 11, growth(GATES / "history.yaml")),
        ]

    def diff_growth(commits: bool) -> Callable[[], list[float]]:
        def session(turns: int) -> tuple[str, ...]:
            return scan(GATES / "diff.yaml", write_session(Path(f"{hooktui}-{turns}.jsonl"), turns, commits))

        return lambda: paired(session(5000), session(500))()

    def codex_scan() -> list[float]:
        path, megabytes = f"{hooktui}-codex.jsonl", str(os.path.getsize(transcript) / 1e6)
        with open(path, "wb") as grown:
            subprocess.run((sys.executable, ROOT / "scripts/grow.py", megabytes, "--codex"), stdout=grown, check=True)
        return paired(scan("examples", path), scan("examples"))()

    def agent_growth(hooks: str | Path) -> Callable[[], list[float]]:
        def session(agents: int) -> tuple[str, ...]:
            return scan(hooks, write_agents(Path(f"{hooktui}-agents-{agents}.jsonl"), agents))

        return lambda: paired(session(3000), session(300))()

    def short_lines() -> list[float]:
        path = write_short_lines(Path(f"{hooktui}-short.jsonl"), 100_000)
        return [peak_bytes(scan(GATES / "plain.yaml", path)) / os.path.getsize(path) for _ in range(runs)]

    def last_stop() -> float:
        return until_drawn((*screen(transcript), "--event", "Stop:last"), DECIDED) / seconds(jq)

    steps = each_run(lambda: slowest("StepToAnyEvent", 2000, transcript) / FRAME)
    flips = each_run(lambda: slowest("WhatIf", 8, transcript) / 0.1)
    return [
        Row("`scan`, one gate that searches every edit", "jq", 0.15, paired(scan(GATES / "matching.yaml"), jq)),
        Row("`scan`, one gate with a prompt at every edit", "jq", 0.15, paired(scan(GATES / "plain.yaml"), jq)),
        Row("`scan`, the example gates", "jq", 0.25, paired(scan("examples"), jq)),
        Row("`scan`, the example gates, a Codex session", "Claude Code's, of that size", 2, codex_scan),
        Row("`scan`, a diff gate, 5,000 files edited", "500 files", 15, diff_growth(commits=False)),
        Row("`scan`, a diff gate, 5,000 commits", "500 commits", 15, diff_growth(commits=True)),
        Row("`scan`, the example gates, 3,000 subagents", "300 subagents", 15, agent_growth("examples")),
        Row("`scan`, history gates, 3,000 subagents", "300 subagents", 15, agent_growth(GATES / "history.yaml")),
        *memory_rows(transcript, "", 0.75),
        Row("`scan`, peak memory, very short lines", "the file", 1.5, short_lines),
        Row("The screen's first frame", "jq", 0.05, opening(transcript)),
        Row("The last Stop, decided and on the screen", "jq", 0.2, each_run(last_stop)),
        Row("A step, 99th percentile", "a 60 Hz frame", 1, steps),
        Row("A flip or a switch, shown at the event", "100 ms", 1, flips),
        Row("`replay --format json`, no hook listening", "jq", 1, paired(replay(GATES / "deaf.yaml"), jq)),
        Row("`replay`, declarative Python hooks", "their YAML twins", 1.5, paired(replay(TWINS), replay(*YAML))),
        *live_rows(hooktui, transcript, runs),
        *growing_rows(hooktui, transcript, runs),
        *command_rows(hooktui, runs),
        *release_rows(runs),
        *(large_rows(large) if large else []),
    ]


def line(row: Row) -> str:
    ratios = row.ratios()
    median = statistics.median(ratios)
    spread = f"{min(ratios):.3g} to {max(ratios):.3g}"
    measured = f"{median:.3g} ×" if median <= row.target else f"**{median:.3g} ×, missed**"
    return f"| {row.work} | {row.yardstick} | ≤ {row.target:g} × | {measured} | {spread} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("transcript")
    parser.add_argument("ten_times", nargs="?")
    parser.add_argument("--runs", type=int, default=5, help="how often each row is measured")
    parser.add_argument("--only", default="", help="measure only the rows that hold this text")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        hooktui = f"{scratch}/bin/hooktui"
        subprocess.run(["go", "build", "-o", hooktui, "."], cwd=ROOT, check=True)
        os.environ.update(dict.fromkeys(FOLDERS, scratch))
        print("| Work | Against | Target | Median | Range |\n|---|---|---|---|---|")
        for row in rows(hooktui, args.transcript, args.ten_times, args.runs):
            if args.only in row.work:
                print(line(row), flush=True)


if __name__ == "__main__":
    main()
