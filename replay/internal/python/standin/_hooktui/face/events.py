"""The event that a hook is given. Each attribute is fetched from hooktui when it is first used."""

from __future__ import annotations

import importlib
import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ..bridge import faults, go, moment
from .environment import HookContext
from .results import Action, Event, HookResult

if TYPE_CHECKING:
    from ..session.calls import ToolCall
    from ..session.files import File
    from ..session.shell import Cmd, CommandLine
    from ..session.syntax import Edit
    from ..session.tasks import Tasks

__all__ = ["BaseHookEvent", "HookContext", "ToolHookEvent", *(f"{event.name}Event" for event in Event)]

Kind = TypeVar("Kind")


def payload_field(key: str) -> Any:
    return property(lambda evt: evt._raw.get(key))


def input_field(key: str) -> Any:
    """A field such as evt.pre_image. A replay may not know it, which makes the hook unknown only if it is read."""
    return cached_property(lambda _: go.ask("field", name=key))


def describe(part: object) -> str:
    match part:
        case str():
            return part
        case (str(label), value) if isinstance(part, tuple):
            return f"{label}: {json.dumps(value, default=str)}"
    return json.dumps(part, default=str)


class BaseHookEvent:
    def __init__(self, header: dict[str, Any]) -> None:
        self.event_number: int = header["number"]
        self.event = Event[header["name"]]
        self.tool_name: str | None = header["tool"] or None
        self.agent_id: str | None = header["agent"] or None
        self.is_subagent = self.agent_id is not None
        self._file: str = header["file"]
        self.ctx = HookContext(header["root"])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or hasattr(type(self), name):
            raise AttributeError(name)
        faults.unsupported(f"evt.{name}")

    @cached_property
    def _raw(self) -> dict[str, Any]:
        return dict(go.ask("payload"))

    @property
    def _tool_input(self) -> dict[str, Any]:
        return raw if isinstance(raw := self._raw.get("tool_input"), dict) else {}

    session_id = payload_field("session_id")
    tool_use_id = payload_field("tool_use_id")
    permission_mode = payload_field("permission_mode")
    user_prompt = payload_field("prompt")
    source = payload_field("source")
    reason = payload_field("reason")
    trigger = payload_field("trigger")
    error = payload_field("error")
    last_assistant_message = payload_field("last_assistant_message")

    content = input_field("content")
    old = input_field("old")
    replaced = input_field("replaced")
    pre_image = input_field("pre_image")
    post_image = input_field("post_image")
    agent_type = input_field("agent_type")

    def _recorded(self, key: str, applies: bool) -> Any:
        if applies and key not in self._raw and not moment.test():
            raise faults.Unknown("missing_input", f"the transcript does not hold `{key}`{faults.at(faults.site())}")
        return self._raw.get(key)

    @property
    def tool_response(self) -> Any:
        return self._recorded("tool_response", self.event is Event.PostToolUse)

    @property
    def background_tasks(self) -> list[Any]:
        return self._recorded("background_tasks", self.event in Event.Stop | Event.SubagentStop) or []

    @property
    def session_crons(self) -> list[Any]:
        return self._recorded("session_crons", self.event in Event.Stop | Event.SubagentStop) or []

    @property
    def stop_hook_active(self) -> bool:
        return bool(self._raw.get("stop_hook_active"))

    @property
    def skip_permissions(self) -> bool:
        return bool(go.ask("check", condition="skip_permissions"))

    @property
    def cwd(self) -> Path | None:
        return Path(cwd) if (cwd := self._raw.get("cwd")) else None

    @property
    def transcript_path(self) -> Path | None:
        return Path(path) if (path := self._raw.get("transcript_path")) else None

    @cached_property
    def file(self) -> File | None:
        from ..session.files import File

        return File(self._file) if self._file else None

    @cached_property
    def input(self) -> ToolCall:
        from ..session.calls import parse_call

        return parse_call(self.tool_name or "", self._tool_input)

    def as_input(self, kind: type[Kind]) -> Kind | None:
        return self.input if isinstance(self.input, kind) else None

    @cached_property
    def cmd(self) -> Cmd:
        from ..session.shell import Cmd

        return Cmd(go.ask("field", name="command") or "")

    @property
    def command(self) -> Cmd:
        return self.cmd

    @property
    def command_line(self) -> CommandLine | None:
        return self.cmd.line if self.cmd else None

    @cached_property
    def edit(self) -> Edit | None:
        from ..session.syntax import Edit, lang_for_path

        if not (lang := lang_for_path(self._file)) or self.replaced is None or self.content is None:
            return None
        return Edit(self.replaced, self.content, lang)

    @property
    def tasks(self) -> Tasks:
        from ..session import tasks

        return tasks.current()

    def command_matches(self, *patterns: str) -> bool:
        return any(go.ask("check", condition={"command": pattern}) for pattern in patterns)

    def content_matches(self, pattern: str) -> bool:
        return bool(go.ask("check", condition={"content": [pattern, False]}))

    def file_matches(self, *globs: str) -> bool:
        return bool(self.file and self.file.matches(*globs))

    def llm(self, prompt: object, model: type | None = None, *, size: str = "small", **options: Any) -> Any:
        package = importlib.import_module("captain_hook")  # as a hook would, since contexts and callbacks need events
        return package.llm_evaluate(self, prompt, model, model=size, **options)

    def allow(self, *, system_message: str | None = None) -> HookResult:
        return HookResult.of(Action.allow, system_message=system_message)

    def block(self, message: str, *, system_message: str | None = None) -> HookResult:
        return HookResult.of(Action.block, message, system_message=system_message)

    def warn(self, *parts: object, system_message: str | None = None) -> HookResult:
        return HookResult.of(Action.warn, "\n".join(map(describe, parts)), system_message=system_message)

    def context(self, *parts: object, system_message: str | None = None) -> HookResult:
        result = self.warn(*parts, system_message=system_message)
        result.approve = False
        return result

    def rewrite(self, change: dict[str, Any] | str | Callable[[str], str], *, note: str | None = None) -> HookResult:
        return HookResult(action=Action.rewrite, note=note)

    rewrite_command = rewrite_content = rewrite


# fmt: off
class ToolHookEvent(BaseHookEvent): ...
class PreToolUseEvent(ToolHookEvent): ...
class PostToolUseEvent(ToolHookEvent): ...
class PostToolUseFailureEvent(ToolHookEvent): ...
class PermissionRequestEvent(ToolHookEvent): ...
class UserPromptSubmitEvent(BaseHookEvent): ...
class StopEvent(BaseHookEvent): ...
class SubagentStopEvent(BaseHookEvent): ...
class SubagentStartEvent(BaseHookEvent): ...
class PreCompactEvent(BaseHookEvent): ...
class NotificationEvent(BaseHookEvent): ...
class SessionStartEvent(BaseHookEvent): ...
class SessionEndEvent(BaseHookEvent): ...
# fmt: on


_latest: tuple[dict[str, Any], BaseHookEvent] | None = None  # the last event made, after its header


def current() -> BaseHookEvent:
    """The event that callbacks are being run for. All of them get the same object, so it fetches each field once."""
    global _latest
    if _latest is None or _latest[0] is not moment.header:
        _latest = moment.header, globals()[moment.header["name"] + "Event"](moment.header)
    return _latest[1]
