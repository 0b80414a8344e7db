"""Typed tool calls. Go decides which type a call has, and reads the fields that the type requires."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ..bridge.go import ask
from ..bridge.strict import Strict
from ..host import packs

if TYPE_CHECKING:
    from .shell import CommandLine

__all__ = [
    "BashCall",
    "EditCall",
    "EditSpan",
    "MultiEditCall",
    "NotebookEditCall",
    "OtherCall",
    "ReadCall",
    "SkillCall",
    "TaskCall",
    "TaskCreateCall",
    "TaskUpdateCall",
    "ToolCall",
    "ToolCallBase",
    "WorkflowCall",
    "WriteCall",
    "file_path_of",
    "parse_tool_call",
    "tool_name_matches",
]


class ToolCall(Strict):
    """A call's tool name and input. Subclasses add an attribute for each field."""

    name: str
    raw: Mapping[str, Any]

    __match_args__: ClassVar[tuple[str, ...]] = ("name",)
    _optional: ClassVar[tuple[str, ...]] = ()  # attributes that are the input's keys of the same name
    _absent = frozenset("file_path notebook_path command command_line old new edits content prompt skill".split())

    def __init__(self, name: str, raw: Mapping[str, Any], fields: Mapping[str, Any]) -> None:
        self.name, self.raw = name, raw
        vars(self).update({key: raw.get(key) for key in self._optional}, **fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ToolCall) and (self.name, self.raw) == (other.name, other.raw)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={value!r}" for key, value in vars(self).items() if key != "raw")
        return f"{type(self).__name__}({fields})"


ToolCallBase = ToolCall


class BashCall(ToolCall):
    command: str
    _optional = ("timeout", "description", "run_in_background")

    @property
    def command_line(self) -> CommandLine:
        from .shell import parse_command_line

        return parse_command_line(self.command)


class EditCall(ToolCall):
    file_path: str
    old: str
    new: str
    replace_all: bool


class EditSpan(NamedTuple):
    old: str
    new: str
    replace_all: bool = False


class MultiEditCall(ToolCall):
    file_path: str
    edits: tuple[EditSpan, ...]

    def __init__(self, name: str, raw: Mapping[str, Any], fields: Mapping[str, Any]) -> None:
        super().__init__(name, raw, {**fields, "edits": tuple(EditSpan(*edit) for edit in fields["edits"])})


class WriteCall(ToolCall):
    file_path: str
    content: str


class NotebookEditCall(ToolCall):
    notebook_path: str
    new_source: str
    _optional = ("cell_id", "edit_mode")


class ReadCall(ToolCall):
    file_path: str
    _optional = ("offset", "limit")


class TaskCall(ToolCall):
    prompt: str
    agent_type: str | None
    agent_name: str | None
    model: str | None
    _optional = ("run_in_background",)


class WorkflowCall(ToolCall):
    script: str | None
    script_path: str | None
    _optional = ("args",)


class SkillCall(ToolCall):
    skill: str
    _optional = ("args",)


class TaskCreateCall(ToolCall):
    subject: str
    _optional = ("description",)


class TaskUpdateCall(ToolCall):
    task_id: str
    _optional = ("status", "subject", "description")


class OtherCall(ToolCall):
    """A call to an unknown tool, or one whose input lacks a required string."""


_TYPES = {cls.__name__.removesuffix("Call"): cls for cls in ToolCall.__subclasses__()}


def build_call(described: Mapping[str, Any]) -> ToolCall:
    """Make a call from Go's description of it."""
    return _TYPES[described["kind"] or "Other"](described["name"], described["input"], described["fields"])


def parse_call(name: str, raw: Mapping[str, Any]) -> ToolCall:
    return build_call({"name": name, "input": raw, **ask("call.parse", name=name, input=raw)})


parse_tool_call = parse_call


def file_path_of(call: ToolCall) -> str | None:
    return getattr(call, "file_path", getattr(call, "notebook_path", None))


@cache
def tool_name_matches(name: str, spec: str) -> bool:
    return bool(ask("call.named", spec="|".join(packs.widen([spec])), name=name))
