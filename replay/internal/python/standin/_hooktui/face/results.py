"""Events as flags, what a hook replies, and what a model answers."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from textwrap import dedent
from types import SimpleNamespace
from typing import Any

from ..bridge import faults, moment
from ..bridge.declarations import report_unknown
from ..bridge.placeholders import Lacking, reject

__all__ = ["Action", "Event", "GateVerdict", "HookResult", "NudgeVerdict"]


class Events(enum.EnumType):
    def __getattr__(cls, name: str) -> Any:
        """An event of a later release is reported, and never happens."""
        members = vars(cls).get("_member_map_", {})
        if name in members:
            return members[name]
        if not name[0].isupper() or "PermissionRequest" not in members:  # the class is still being made
            raise AttributeError(name)
        report_unknown("Event", {name: None})
        return cls(0)


class Event(enum.Flag, metaclass=Events):
    PreToolUse = enum.auto()
    PostToolUse = enum.auto()
    PostToolUseFailure = enum.auto()
    UserPromptSubmit = enum.auto()
    Stop = enum.auto()
    SubagentStop = enum.auto()
    SubagentStart = enum.auto()
    PreCompact = enum.auto()
    Notification = enum.auto()
    SessionStart = enum.auto()
    SessionEnd = enum.auto()
    PermissionRequest = enum.auto()


class Action(enum.StrEnum):
    block = "block"
    warn = "warn"
    allow = "allow"
    rewrite = "rewrite"


@dataclass(kw_only=True)
class HookResult:
    action: Action
    message: str | None = None
    updated_input: dict[str, Any] | None = None
    note: str | None = None
    system_message: str | None = None
    approve: bool = True
    _site: faults.Site | None = field(default_factory=faults.site, repr=False, compare=False)

    def __post_init__(self) -> None:
        self.action = Action(self.action)

    @classmethod
    def of(cls, action: Action, message: str | None = None, **more: Any) -> HookResult:
        return cls(action=action, message=dedent(message).strip() if message else None, **more)


def reply(result: object) -> dict[str, Any] | None:
    """Check what a handler returned, and turn it into data for Go."""
    if test := moment.test():
        test.check_system_message(result.system_message if isinstance(result, HookResult) else None)
    if result is None:
        return None
    if not isinstance(result, HookResult):
        raise TypeError(f"a handler returns a HookResult or None, not {type(result).__name__}")
    if result.action is Action.rewrite:
        faults.unsupported("rewrite", result._site)
    try:
        reject(result.message)
    except Lacking as lack:
        lack.placeholder._fail()
    if not isinstance(result.message, str | None):
        raise TypeError(f"a result's message is a str, not {type(result.message).__name__}")
    return {"action": result.action.value, "message": result.message or "", "approve": result.approve}


class GateVerdict(SimpleNamespace):
    block: bool
    reasoning: str


class NudgeVerdict(SimpleNamespace):
    fire: bool
    reasoning: str


def fields_of(model: type) -> set[str]:
    """The names that a model of the user's declares."""
    users = (kind for kind in model.__mro__ if not kind.__module__.startswith(("pydantic", "_hooktui.face.minimodel")))
    return {name for kind in users for name in getattr(kind, "__annotations__", ())}


def has_own_fields(model: type | None) -> bool:
    """Whether the model has a field that the usual verdicts lack, and so no judge is asked for."""
    return isinstance(model, type) and bool(fields_of(model) - {"block", "fire", "action", "reason", "reasoning"})


def verdict_of(model: type | None, fields: dict[str, Any]) -> Any:
    """An instance of the user's model for a verdict that was assumed. Fields of its own have their defaults."""
    if model is None:
        return (GateVerdict if "block" in fields else NudgeVerdict)(**fields)
    fires, reasoning = bool(fields.get("block", fields.get("fire"))), fields["reasoning"]
    if model is bool:
        return fires
    if model is str:
        return "stubbed"
    if model.__module__ == "builtins":
        raise faults.Unknown(
            "missing_input", f"only a model could give that {model.__name__}{faults.at(faults.site())}"
        )
    stub = {"block": fires, "fire": fires, "action": "block" if fires else "ok", "reason": reasoning, **fields}
    declared = fields_of(model)
    if issubclass(model, SimpleNamespace):
        stub = {name: getattr(model, name) for name in declared if hasattr(model, name)} | stub
    try:
        return model(**{name: value for name, value in stub.items() if name in declared})
    except (TypeError, ValueError):
        why = f"the verdict is assumed, and `{model.__name__}` has fields that only a model could fill"
        raise faults.Unknown("missing_input", why + faults.at(faults.site())) from None
