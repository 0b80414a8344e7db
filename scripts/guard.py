"""Make a repository of 5,000 files with a small guard, and a session that calls it, for measuring runs of commands."""

import json
import subprocess
from pathlib import Path

FILES = 5000
GUARD = "#!/bin/sh\njq -r .tool_input.command | grep -q '^rm -r' && { echo No. >&2; exit 2; }\nexit 0\n"
COMMAND = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'


def write_project(project: Path) -> None:
    for n in range(FILES):
        file = project / f"part{n % 100}" / f"file{n}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"value = {n}\n" * 40)
    script = project / ".claude" / "hooks" / "guard.sh"
    script.parent.mkdir(parents=True)
    script.write_text(GUARD)
    script.chmod(0o755)
    groups = [{"matcher": "Bash", "hooks": [{"type": "command", "command": COMMAND}]}]
    (project / ".claude" / "settings.json").write_text(json.dumps({"hooks": {"PreToolUse": groups}}))
    git = ["git", "-C", str(project), "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    for words in ["init", "-q", "-b", "main"], ["add", "-A"], ["commit", "-qm", "Start"]:
        subprocess.run(git + words, check=True)


def write_calls(path: Path, project: Path, calls: int) -> None:
    """Write a session of that many Bash calls, which starts at the project's last commit."""
    log = subprocess.run(["git", "-C", str(project), "log", "--oneline"], check=True, capture_output=True, text=True)
    status = f"Current branch: main\n\nStatus:\n(clean)\n\nRecent commits:\n{log.stdout.strip()}"
    records: list[dict[str, object]] = [
        {"type": "user", "message": {"role": "user", "content": "Look around."}},
        {"type": "attachment", "attachment": {"type": "session_context", "context": {"gitStatus": status}}},
    ]
    for n in range(calls):
        use = {"type": "tool_use", "id": f"call{n}", "name": "Bash", "input": {"command": f"ls part{n % 100}"}}
        result = {"type": "tool_result", "tool_use_id": f"call{n}", "content": "ok"}
        records.append({"type": "assistant", "message": {"id": f"m{n}", "role": "assistant", "content": [use]}})
        records.append({"type": "user", "message": {"role": "user", "content": [result]}})
    with path.open("w") as out:
        for n, record in enumerate(records):
            envelope = {"uuid": f"u{n}", "parentUuid": f"u{n - 1}", "sessionId": "s", "cwd": str(project)}
            print(json.dumps({**envelope, **record}), file=out)


def bare_runs(project: Path, calls: int) -> tuple[str, ...]:
    """A command that starts the guard that many times, as the client does."""
    payload = json.dumps({"tool_name": "Bash", "tool_input": {"command": "ls"}})
    loop = f'export CLAUDE_PROJECT_DIR="$1"; for n in $(seq {calls}); do /bin/sh -c "$2" <<E\n$3\nE\ndone'
    return "sh", "-c", loop, "sh", str(project), COMMAND, payload
