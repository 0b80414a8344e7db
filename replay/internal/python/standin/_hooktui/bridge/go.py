"""The line to the Go process: one JSON object a line, each way."""

from __future__ import annotations

import _thread
import json
from collections.abc import Callable
from typing import IO, Any

from . import faults

_requests: IO[bytes]
_replies: IO[bytes]
_encode = json.JSONEncoder(allow_nan=False).encode

busy = _thread.allocate_lock()
"""Held between a question and its answer, when nothing may interrupt."""

callbacks: list[Callable[[Any], Any]] = []


class NeedsToolCall(ValueError):
    """A hook has a condition on the tool call, such as Tool("Bash"), but listens only to events without one."""


def connect(requests: IO[bytes], replies: IO[bytes]) -> None:
    global _requests, _replies
    _requests, _replies = requests, replies


def send(message: dict[str, Any]) -> None:
    _replies.write(_encode(message).encode() + b"\n")
    _replies.flush()


def receive() -> Any:
    """The next message, or None when Go has closed the line."""
    return json.loads(_requests.readline().decode() or "null")


def ask(op: str, /, **args: Any) -> Any:
    """Ask Go a question in the middle of a request, as in ask("field", name="content"), and return its answer."""
    with busy:
        send({"ask": op, "args": args})
        answer = receive()
    if "unknown" in answer:
        raise faults.Unknown(answer["unknown"], answer["why"] + faults.at(faults.site()))
    if "error" in answer:
        raise (NeedsToolCall if answer.get("needs_tool_call") else ValueError)(answer["error"])
    return answer["value"]


def native(kind: str, callback: Callable[[Any], Any], **details: Any) -> dict[str, Any]:
    """Register a callback, and return the marker that stands for it in a declaration. Go calls it by its id."""
    callbacks.append(callback)
    return {"$hooktui": kind, "id": len(callbacks) - 1, **details}
