"""A session as a hook queries it: a window of lines over the transcript as it stood at one event."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..bridge.strict import LazyTuple, Strict, no_options
from .calls import BashCall
from .files import FileRef
from .lines import (
    AssistantEvent,
    AttachmentEvent,
    OtherEvent,
    SystemEvent,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
    UserEvent,
    line_at,
)
from .mirror import Mirror, Rule, cuts
from .query import ToolCallQuery, ToolUse, by_call, by_name, by_path, by_summary

__all__ = [
    "AssistantEvent",
    "AttachmentEvent",
    "OtherEvent",
    "Session",
    "SystemEvent",
    "TextBlock",
    "ThinkingBlock",
    "ToolCallQuery",
    "ToolResultBlock",
    "ToolUse",
    "ToolUseBlock",
    "Turn",
    "UserEvent",
]

_EDITS = by_summary("edits", lambda use: use.edits)


def _kind(kind: str) -> Rule:
    return by_summary(("kind", kind), lambda use: use.kind == kind)


def _path_has(part: str) -> Rule:
    return by_summary(("path has", part), lambda use: use.path and part in use.path)


def _between(lines: list[int], start: int, stop: int) -> range:
    return range(bisect_left(lines, start), bisect_left(lines, stop))


@dataclass(frozen=True, repr=False, slots=True)
class Session(Strict):
    _absent = frozenset({"all_edits_under", "extract_files"})

    _mirror: Mirror
    _cut: int  # how many lines the file had
    _start: int
    _stop: int

    def __len__(self) -> int:
        return self._stop - self._start

    def _window(self, start: int, stop: int) -> Session:
        return Session(self._mirror, self._cut, start, stop)

    def _calls(self, *rules: Rule, failed: bool | None = False) -> ToolCallQuery:
        pool = _between(self._mirror.use_lines, self._start, self._stop)
        return ToolCallQuery(self._mirror, self._cut, pool, rules, failed)

    def _last_line(self, *rules: Rule) -> int | None:
        last = self._calls(*rules, failed=None).last()
        return None if last is None else self._mirror.use_lines[last._use]

    def _has(self, subagents: bool, *rules: Rule) -> bool:
        if self._calls(*rules).any():
            return True
        if not subagents or self._mirror.path is None:
            return False
        return any(Session(mirror, size, 0, size)._calls(*rules).any() for mirror, size in cuts(subagents=True))

    def _prompts(self) -> range:
        return _between(self._mirror.prompts, self._start, self._stop)

    def _prompt(self, place: int) -> str:
        return str(self._mirror.lines([self._mirror.prompts[place]])[0]["text"])

    @property
    def path(self) -> Path | None:
        return None if self._mirror.path is None else Path(self._mirror.path)

    @property
    def events(self) -> Sequence[object]:
        return LazyTuple(range(self._start, self._stop), partial(line_at, self._mirror))

    @property
    def turns(self) -> Sequence[Turn]:
        prompts = self._mirror.prompts
        places = range(bisect_right(prompts, self._start) - 1, bisect_left(prompts, self._stop)) if self else range(0)
        return LazyTuple(places, self._turn)

    def _turn(self, place: int) -> Turn:
        """The turn that a prompt opens. Place -1 is for the lines before the first."""
        prompts = self._mirror.prompts
        start = prompts[place] if place >= 0 else 0
        stop = prompts[place + 1] if place + 1 < len(prompts) else self._stop
        return Turn(place + (prompts[:1] != [0]), self._window(max(start, self._start), min(stop, self._stop)))

    @property
    def tool_calls(self) -> ToolCallQuery:
        return self._calls()

    @property
    def current_turn(self) -> Session:
        prompts = self._prompts()
        return self._window(self._mirror.prompts[prompts[-1]], self._stop) if prompts else self

    def after(self, *, tool: str, file: str | None = None) -> Session:
        line = self._last_line(by_name(tool), *(() if file is None else (_path_has(file),)))
        return self._window(0, 0) if line is None else self._window(line + 1, self._stop)

    def before(self, *, tool: str) -> Session:
        line = self._last_line(by_name(tool))
        return self if line is None else self._window(self._start, line)

    def recent(self, n: int) -> Session:
        return self._window(max(self._stop - max(n, 0), self._start), self._stop)

    def prior(self) -> Session:
        for line in reversed(range(self._start, self._stop)):
            if self._mirror.types[line] in ("user", "assistant"):
                return self._window(self._start, line)
        return self._window(0, 0)

    @property
    def user_text(self) -> str:
        prompts = self._prompts()
        return self._prompt(prompts[-1]) if prompts else ""

    @property
    def first_prompt(self) -> str | None:
        prompts = self._prompts()
        return self._prompt(prompts[0]) if prompts else None

    def user_said(self, *keywords: str) -> bool:
        wanted = tuple(keyword.lower() for keyword in keywords)

        def find(start: int, stop: int) -> list[int]:
            lines = [self._mirror.prompts[place] for place in _between(self._mirror.prompts, start, stop)]
            texts = (line["text"].lower() for line in self._mirror.lines(lines))
            return [line for line, text in zip(lines, texts, strict=True) if any(word in text for word in wanted)]

        return self._mirror.search(("said", wanted), self._start, self._stop, find) is not None

    def assistant_text(self, n: int = 10, max_per_msg: int = 500) -> str:
        replies = self._mirror.replies
        lines = self._mirror.lines([replies[place] for place in _between(replies, self._start, self._stop)[-n:]])
        return "\n---\n".join(text[:max_per_msg] for line in lines if (text := line["text"].strip()))

    def has_override(self, token: str, *, invalidated_by: Sequence[str] = ("Edit", "Write")) -> bool:
        def find(start: int, stop: int) -> Any:
            return self._mirror.ask("find", start=start, stop=stop, token=token)

        said = self._mirror.search(("token", token), self._start, self._stop, find)
        return said is not None and (self._last_line(by_name("|".join(invalidated_by))) or 0) <= said

    def count_failures(self) -> int:
        return self._calls(failed=True).count()

    def has_tool(self, name: str, *, subagents: bool = True, **others: Any) -> bool:
        no_options("has_tool", others)
        return self._has(subagents, by_name(name))

    def has_command(self, *argv: str, subagents: bool = True, **others: Any) -> bool:
        def runs(call: BashCall) -> bool:
            return argv[0] in call.command and any(command.runs(*argv) for command in call.command_line)

        no_options("has_command", others)
        return len(argv) > 0 and self._has(subagents, _kind("Bash"), by_call(("runs", argv), runs))

    def has_edit_to(self, *globs: str, subagents: bool = True, **others: Any) -> bool:
        no_options("has_edit_to", others)
        return self._has(subagents, _EDITS, by_path(globs, ()))

    def has_read(self, pattern: str, *, subagents: bool = True, **others: Any) -> bool:
        no_options("has_read", others)
        return self._has(subagents, _kind("Read"), _path_has(pattern))

    def has_skill(self, *names: str, subagents: bool = True, **others: Any) -> bool:
        no_options("has_skill", others)
        return self._has(subagents, _kind("Skill"), by_call(("skill", names), lambda call: call.skill in names))

    def commands(self) -> tuple[str, ...]:
        calls = self._mirror.calls(self._calls(_kind("Bash"))._uses(False))
        return tuple(call.command for call in calls if isinstance(call, BashCall))

    @property
    def files_touched(self) -> tuple[FileRef, ...]:
        return self._calls().files()

    @property
    def edited_files(self) -> tuple[FileRef, ...]:
        return self._calls(_EDITS).files()


@dataclass(frozen=True, slots=True)
class Turn(Strict):
    """The part of a turn that lies in a window. It has no prompt when the window starts after that."""

    index: int
    _window: Session

    @property
    def prompt(self) -> str:
        return self._window.user_text

    @property
    def events(self) -> Sequence[object]:
        return self._window.events

    @property
    def tool_uses(self) -> tuple[ToolUse, ...]:
        return self._window.tool_calls.with_errors.items


def current() -> Session:
    [(mirror, size)] = cuts(subagents=False)
    return Session(mirror, size, 0, size)
