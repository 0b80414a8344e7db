"""Events as flags, what a hook replies, and what a model answers."""

from __future__ import annotations

import enum
from textwrap import dedent
from types import SimpleNamespace
from typing import Any

from . import faults

__all__ = ["Action", "Event", "GateVerdict", "HookResult", "NudgeVerdict"]


class Event(enum.Flag):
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


class HookResult:
    def __init__(
        self,
        *,
        action: Action,
        message: str | None = None,
        updated_input: dict[str, Any] | None = None,
        note: str | None = None,
        system_message: str | None = None,
        approve: bool = True,
    ) -> None:
        self.action, self.message, self.updated_input = Action(action), message, updated_input
        self.note, self.system_message, self.approve = note, system_message, approve
        self._site = faults.site()

    @classmethod
    def of(cls, action: Action, message: str | None = None, **more: Any) -> HookResult:
        return cls(action=action, message=dedent(message).strip() if message else None, **more)


def reply(result: object) -> dict[str, Any] | None:
    """What a handler returned, for hooktui."""
    if result is None:
        return None
    if not isinstance(result, HookResult):
        raise TypeError(f"a handler returns a HookResult or None, not {type(result).__name__}")
    if result.action is Action.rewrite:
        faults.unsupported("rewrite", result._site)
    return {"action": result.action.value, "message": result.message or "", "approve": result.approve}


class GateVerdict(SimpleNamespace):
    block: bool
    reasoning: str


class NudgeVerdict(SimpleNamespace):
    fire: bool
    reasoning: str


def verdict_of(model: type | None, fields: dict[str, Any]) -> Any:
    """An instance of the user's model for a verdict that was assumed. Fields of its own have their defaults."""
    if model is None:
        return (GateVerdict if "block" in fields else NudgeVerdict)(**fields)
    fires, reasoning = bool(fields.get("block", fields.get("fire"))), fields["reasoning"]
    stub = {"block": fires, "fire": fires, "action": "block" if fires else "ok", "reason": reasoning, **fields}
    declared = {name for kind in model.__mro__ for name in getattr(kind, "__annotations__", ())}
    try:
        return model(**{name: value for name, value in stub.items() if name in declared})
    except (TypeError, ValueError):
        why = f"the verdict is assumed, and `{model.__name__}` has fields that only a model could fill"
        raise faults.Unknown("missing_input", why + faults.at(faults.site())) from None
