"""Write a made-up session in which each turn edits another file, for measuring how costs grow."""

import json
from pathlib import Path

ROOT = "/home/dev/project"
STATUS = "Current branch: main\n\nStatus:\n(clean)\n\nRecent commits:\nabcdef1 Start"


def write_session(path: Path, turns: int, commits: bool) -> str:
    """Write the session and give its path. With commits, each turn first commits the edit of the turn before."""
    lines: list[str] = []

    def add(kind: str, **fields: object) -> None:
        n = len(lines)
        envelope = {"type": kind, "uuid": f"u{n}", "parentUuid": f"u{n - 1}", "sessionId": "s", "cwd": ROOT}
        lines.append(json.dumps({**envelope, **fields}))

    def reply(block: dict[str, object]) -> None:
        add("assistant", message={"id": f"m{len(lines)}", "role": "assistant", "content": [block]})

    def call(tool: str, given: dict[str, str], result: dict[str, str]) -> None:
        call_id = f"call{len(lines)}"
        reply({"type": "tool_use", "id": call_id, "name": tool, "input": given})
        block = {"type": "tool_result", "tool_use_id": call_id, "content": "ok"}
        add("user", message={"role": "user", "content": [block]}, toolUseResult=result)

    for turn in range(turns):
        add("user", message={"role": "user", "content": f"Mend part {turn}."})
        if turn == 0:
            add("attachment", attachment={"type": "session_context", "context": {"gitStatus": STATUS}})
        elif commits:
            call("Bash", {"command": "git add -A && git commit -m Mend"}, {"stdout": f"[main {turn:07x}] Mend"})
        file, text = f"{ROOT}/part{turn}.py", "".join(f"value{i} = {i}\n" for i in range(40))
        edit = {"file_path": file, "old_string": "value20 = 20", "new_string": "value20 = 21"}
        call("Edit", edit, {"filePath": file, "originalFile": text})
        reply({"type": "text", "text": "Done."})
    path.write_text("\n".join(lines) + "\n")
    return str(path)
