"""The vocabulary of inline tests."""

from __future__ import annotations

import copy
import itertools
import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..bridge import faults, moment
from ..bridge.declarations import plain, report_unknown
from ..bridge.placeholders import Lacking, Placeholder, reject
from ..host import disk
from .conditions import checked

__all__ = ["Allow", "Ask", "Block", "FileFixture", "Input", "Rewrite", "T", "TranscriptFixture", "Warn"]

Line = dict[str, Any]
Fires = Callable[[dict[str, Any]], object]

STUB_DIFF = "diff --git a/inline-test b/inline-test\n@@ -1 +1 @@\n-before\n+after"
HOME = "/fixture/home"
EVENT_FIELDS = """
    tool tool_input command file content old offset limit script model prompt agent_type agent_id permission_mode
    background_tasks output error source reason cwd session_id skip_permissions transcript llm commands
""".split()
FIELDS = [*EVENT_FIELDS, "tasks", "state", "seen", "env"]


class FileFixture:
    """A file that exists, in memory, while its test runs."""

    def __init__(
        self,
        size: int | None = None,
        content: str | None = None,
        name: str | None = None,
        home: bool = False,
        **extra: object,
    ) -> None:
        report_unknown("FileFixture", extra, self)
        self.size, self.content, self.name, self.home = size, content, name, home

    @property
    def path(self) -> str:
        return f"{HOME if self.home else '/fixture'}/{self.name or 'fixture.txt'}"

    def __repr__(self) -> str:
        return f"FileFixture({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"


class TranscriptFixture:
    def __init__(self, messages: Sequence[Line]) -> None:
        self.messages = messages

    def __repr__(self) -> str:
        return f"TranscriptFixture({self.messages!r})"


class Input:
    """One event for one hook. Two equal inputs are two tests."""

    def __init__(self, **fields: Any) -> None:
        report_unknown("Input", {key: value for key, value in fields.items() if key not in FIELDS}, self)
        self.given = {key: fields[key] for key in FIELDS if fields.get(key) is not None}
        self.site = faults.site()
        self.system_message: str | None = None  # what its test expects

    def __repr__(self) -> str:
        return f"Input({', '.join(f'{key}={value!r}' for key, value in self.given.items())})"

    def declared(self) -> dict[str, Any]:
        fields = {key: value for key, value in self.given.items() if key in EVENT_FIELDS}
        if isinstance(file := fields.get("file"), FileFixture):
            reject(file)
            fields["file"] = {"name": file.path, "content": file.content, "size": file.size}
        lines = fields.get("transcript")
        if isinstance(lines, TranscriptFixture):
            lines = lines.messages
        if isinstance(lines, list | tuple):
            fields["transcript"] = [line for item in lines for line in (item if isinstance(item, list) else [item])]
        elif isinstance(lines, os.PathLike):
            fields["transcript"] = os.path.abspath(lines)
        fields["commands"] = {"git diff": STUB_DIFF, **fields.get("commands", {})}
        return dict(plain(fields))

    def check_system_message(self, message: str | None) -> None:
        if self.system_message and not (message and re.search(self.system_message, message)):
            raise AssertionError(f"system message {message!r} does not match {self.system_message!r}")

    def set_up(self) -> None:
        """Give the test its files, its environment and a fresh state."""
        from . import store  # not at start-up: a replay declares tests but runs none

        disk.fixtures.clear()
        if isinstance(file := self.given.get("file"), FileFixture):
            disk.fixtures[file.path] = file.content or "x" * (file.size or 0)
        for key in overridden:
            os.environ.pop(key, None)
        overridden[:] = self.given.get("env", ())
        os.environ.update({"HOME": HOME, **self.given.get("env", {})})
        store.reset()
        session = store.SessionStore()
        for model in self.given.get("state", ()):
            session[type(model)].set(model)
            session._durable(type(model)).set(model)
        seen = self.given.get("seen", {})
        for scope, keys in seen.items() if isinstance(seen, Mapping) else [(None, seen)]:
            session.unseen(keys, scope=scope)


overridden: list[str] = []


class Expectation:
    def __init__(self, pattern: str | None = None, *, system_message: str | None = None, **extra: object) -> None:
        report_unknown(type(self).__name__, extra, self)
        self.system_message = system_message
        self.arguments: dict[str, Any] = {"pattern": checked(pattern)} if pattern else {}


class Block(Expectation): ...


class Warn(Expectation): ...


class Ask(Expectation): ...


class Allow(Expectation):
    def __init__(self, *, explicit: bool = False, **extra: Any) -> None:
        super().__init__(**extra)
        self.arguments = {"explicit": explicit}


Rewrite: Any = Placeholder("Rewrite")


class T:
    """Builds transcript lines, which are plain dicts."""

    _ids = itertools.count(1)

    @staticmethod
    def _line(role: str, parts: Sequence[str | Line], envelope: Line) -> Line:
        content = [{"type": "text", "text": part} if isinstance(part, str) else part for part in parts]
        return {"type": role, "message": {"role": role, "content": content}, **envelope}

    @staticmethod
    def user(*parts: str | Line, **envelope: Any) -> Line:
        return T._line("user", parts, envelope)

    @staticmethod
    def assistant(*parts: str | Line, **envelope: Any) -> Line:
        return T._line("assistant", parts, envelope)

    @staticmethod
    def thinking(text: str) -> Line:
        return {"type": "thinking", "thinking": text}

    @staticmethod
    def tool(name: str, /, *, id: str | None = None, **input: Any) -> Line:
        return {"type": "tool_use", "id": id or f"tu-{next(T._ids)}", "name": name, "input": input}

    @staticmethod
    def result(content: str = "ok", *, of: str | Line | None = None, is_error: bool = False) -> Line:
        call = of["id"] if isinstance(of, dict) else of or f"tu-{next(T._ids)}"
        return {"type": "tool_result", "tool_use_id": call, "content": content, "is_error": is_error}

    @staticmethod
    def tool_turn(name: str, /, *, result: str = "ok", is_error: bool = False, **input: Any) -> list[Line]:
        call = T.tool(name, **input)
        return [T.assistant(call), T.user(T.result(result, of=call, is_error=is_error))]


def stubbed(overrides: dict[str, Any], fires: Fires) -> dict[str, Any]:
    """Have the stubbed verdict fire when the hook's own `verdict=` function says that it does."""
    stub = {"block": True, "fire": True, "reasoning": "inline test stub", **overrides}
    before = len(faults.raised)
    try:
        return {**overrides, **dict.fromkeys(("block", "fire"), bool(fires(stub)))}
    except (Exception, faults.Unknown):
        del faults.raised[before:]
        raise Lacking(Placeholder("verdict= that fails on the stubbed verdict")) from None


def declare_one(given: Any, expected: Any, fires: Fires | None) -> dict[str, Any]:
    test: dict[str, Any] = {"id": repr(given), "input": {}, "expect": "ask"}
    if not isinstance(given, Input):
        return {**test, "skip": "it names a recorded session, which a hook file does not hold"}
    written = given
    moment.inputs.append(given := copy.copy(given))
    test |= {"number": len(moment.inputs) - 1, "line": given.site[1] if given.site else 0}
    try:
        reject(written)
        reject(expected)
        if not isinstance(expected, Expectation):
            raise TypeError(f"a test expects Block(), Warn(), Allow() or Ask(), not {expected!r}")
        given.system_message, fields = expected.system_message, given.declared()
        if fires:
            fields["llm"] = stubbed(fields.get("llm", {}), fires)
        return {**test, "input": fields, "expect": {type(expected).__name__: plain(expected.arguments)}}
    except Lacking as lack:
        return {**test, "skip": f"hooktui does not support `{lack.placeholder!r}`"}


def declare(tests: Mapping[Any, Any], fires: Fires | None) -> list[dict[str, Any]]:
    return [declare_one(given, expected, fires) for given, expected in tests.items()]
