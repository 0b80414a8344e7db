"""Write made-up sessions of a chosen length, for measuring how costs grow."""

import json
from collections.abc import Mapping
from pathlib import Path

ROOT = "/home/dev/project"
STATUS = "Current branch: main\n\nStatus:\n(clean)\n\nRecent commits:\nabcdef1 Start"


class Thread:
    """The lines of a session's own transcript, or of a subagent's."""

    def __init__(self, agent: str = "") -> None:
        self.agent = agent
        self.lines: list[str] = []

    def add(self, kind: str, **fields: object) -> None:
        n, prefix = len(self.lines), f"{self.agent}u"
        ids = {"uuid": f"{prefix}{n}", "parentUuid": f"{prefix}{n - 1}", "sessionId": "s"}
        sidechain = {"isSidechain": True, "agentId": self.agent} if self.agent else {}
        self.lines.append(json.dumps({"type": kind, **ids, "cwd": ROOT, **sidechain, **fields}))

    def prompt(self, text: str) -> None:
        self.add("user", message={"role": "user", "content": text})

    def reply(self, block: Mapping[str, object]) -> None:
        message = {"id": f"{self.agent}m{len(self.lines)}", "role": "assistant", "content": [block]}
        self.add("assistant", message=message)

    def call(self, tool: str, given: dict[str, str], result: dict[str, str]) -> None:
        call_id = f"{self.agent}call{len(self.lines)}"
        self.reply({"type": "tool_use", "id": call_id, "name": tool, "input": given})
        block = {"type": "tool_result", "tool_use_id": call_id, "content": "ok"}
        self.add("user", message={"role": "user", "content": [block]}, toolUseResult=result)

    def finish(self) -> None:
        self.reply({"type": "text", "text": "Done."})

    def write(self, path: Path) -> str:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(self.lines) + "\n")
        return str(path)


def write_session(path: Path, turns: int, commits: bool) -> str:
    """Each turn edits another file. With commits, it first commits the edit of the turn before."""
    main = Thread()
    for turn in range(turns):
        main.prompt(f"Mend part {turn}.")
        if turn == 0:
            main.add("attachment", attachment={"type": "session_context", "context": {"gitStatus": STATUS}})
        elif commits:
            main.call("Bash", {"command": "git add -A && git commit -m Mend"}, {"stdout": f"[main {turn:07x}] Mend"})
        file, text = f"{ROOT}/part{turn}.py", "".join(f"value{i} = {i}\n" for i in range(40))
        edit = {"file_path": file, "old_string": "value20 = 20", "new_string": "value20 = 21"}
        main.call("Edit", edit, {"filePath": file, "originalFile": text})
        main.finish()
    return main.write(path)


def write_agents(path: Path, turns: int) -> str:
    """Each turn starts a subagent, which has a file of its own and runs one command."""
    main = Thread()
    for turn in range(turns):
        agent, task = Thread(f"a{turn:016x}"), f"List folder {turn}."
        agent.prompt(task)
        agent.call("Bash", {"command": f"ls part{turn}"}, {"stdout": "ok"})
        agent.finish()
        agent.write(path.with_suffix("") / "subagents" / f"agent-{agent.agent}.jsonl")
        main.prompt(f"Look at part {turn}.")
        main.call("Agent", {"prompt": task}, {"status": "completed", "agentId": agent.agent})
        main.finish()
    return main.write(path)


def write_short_lines(path: Path, turns: int) -> str:
    """Each turn runs one command. Its four lines have about 230 bytes each, and give four events."""
    main = Thread()
    for turn in range(turns):
        main.prompt(f"Look at part {turn}.")
        main.call("Bash", {"command": f"ls part{turn}"}, {"stdout": "ok"})
        main.finish()
    return main.write(path)
