"""The lines of a transcript, which upstream calls its events. Each is decoded when it is first read."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..bridge.strict import Strict
from .calls import ToolCall
from .mirror import Mirror

if TYPE_CHECKING:
    from datetime import datetime

_NOT_IN_EVERY_BLOCK = frozenset("text thinking id name input call tool_use_id content is_error".split())


class _Block(Strict):
    _absent = _NOT_IN_EVERY_BLOCK


@dataclass(frozen=True)
class TextBlock(_Block):
    text: str


@dataclass(frozen=True)
class ThinkingBlock(_Block):
    thinking: str


class ToolUseBlock(_Block):
    def __init__(self, mirror: Mirror, use: int) -> None:
        self._mirror, self._use = mirror, use
        self.id, self.name = mirror.uses[use].id, mirror.uses[use].name

    @property
    def call(self) -> ToolCall:
        return self._mirror.calls((self._use,))[0]

    @property
    def input(self) -> Mapping[str, Any]:
        return self.call.raw


class ToolResultBlock(_Block):
    def __init__(self, mirror: Mirror, line: int, tool_use_id: str, is_error: bool) -> None:
        self._mirror, self._line = mirror, line
        self.tool_use_id, self.is_error = tool_use_id, is_error

    @cached_property
    def content(self) -> str:
        return str(self._mirror.ask("result", start=self._line, token=self.tool_use_id))


class EntryMeta(Strict):
    def __init__(self, envelope: Mapping[str, Any]) -> None:
        self.uuid, self.parent_uuid = envelope["uuid"], envelope["parentUuid"]
        self.session_id, self.cwd, self.git_branch = envelope["sessionId"], envelope["cwd"], envelope["gitBranch"]
        self.is_sidechain, self.is_meta = bool(envelope["isSidechain"]), bool(envelope["isMeta"])
        self.is_compact_summary = bool(envelope["isCompactSummary"])
        self._timestamp = envelope["timestamp"]

    @property
    def timestamp(self) -> datetime:
        from datetime import datetime

        return datetime.fromisoformat(self._timestamp)


class _Line(Strict):
    _absent = frozenset({"text", "blocks", "content", "meta"})

    def __init__(self, mirror: Mirror, place: int) -> None:
        self._mirror, self._place = mirror, place

    @cached_property
    def _decoded(self) -> dict[str, Any]:
        return self._mirror.line(self._place)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Line) and (self._mirror, self._place) == (other._mirror, other._place)

    def __hash__(self) -> int:
        return self._place


class _Entry(_Line):
    @property
    def meta(self) -> EntryMeta:
        return EntryMeta(self._decoded["envelope"])


class _Message(_Entry):
    @property
    def text(self) -> str:
        return str(self._decoded["text"])

    @cached_property
    def blocks(self) -> tuple[_Block, ...]:
        mirror, blocks = self._mirror, list[_Block]()
        uses = list(range(bisect_left(mirror.use_lines, self._place), bisect_left(mirror.use_lines, self._place + 1)))
        for kind, text, call_id, is_error in self._decoded["blocks"]:
            match kind:
                case "text":
                    blocks.append(TextBlock(text))
                case "thinking":
                    blocks.append(ThinkingBlock(text))
                case "tool_use" if uses and mirror.uses[uses[0]].id == call_id:
                    blocks.append(ToolUseBlock(mirror, uses.pop(0)))
                case "tool_result":
                    blocks.append(ToolResultBlock(mirror, self._place, call_id, is_error))
        return tuple(blocks)


class UserEvent(_Message):
    @property
    def is_agent_injected(self) -> bool:
        return bool(self._decoded["injected"])


class AssistantEvent(_Message):
    pass


class SystemEvent(_Entry):
    subtype = property(lambda self: self._decoded["envelope"]["subtype"])
    content = property(lambda self: self._decoded["envelope"]["content"])


class AttachmentEvent(_Entry):
    pass


class OtherEvent(_Line):
    type = property(lambda self: self._decoded["envelope"]["type"])


_CLASSES: dict[str, type[_Line]] = {
    "user": UserEvent,
    "assistant": AssistantEvent,
    "system": SystemEvent,
    "attachment": AttachmentEvent,
    "queued_command": AttachmentEvent,
}


def line_at(mirror: Mirror, place: int) -> _Line:
    return _CLASSES.get(mirror.types[place], OtherEvent)(mirror, place)
