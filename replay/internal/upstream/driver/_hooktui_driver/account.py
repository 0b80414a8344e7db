"""What one hook did at one event. Hooks run one at a time, so there is one current account."""

from __future__ import annotations

import sysconfig
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import release

NO, YES, MAYBE = 0, 1, 2
LIBRARIES = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))


class Halt(BaseException):
    """Ends the running hook. It is no Exception, so that neither the hook nor the release retries or swallows it."""


@dataclass
class Hook:
    """A registered hook, with what its declaration showed."""

    index: int
    entry: Any
    kind: str
    file: str
    line: int
    arguments: dict[str, Any]
    """What the release's own handler closes over, such as `signals` and `verdict`. Empty for a user's handler."""


@dataclass
class Account:
    hook: Hook
    trace: list[dict[str, Any]] = field(default_factory=list)
    blocks: dict[str, dict[str, Any]] = field(default_factory=dict)
    constructs: list[dict[str, Any]] = field(default_factory=list)
    requests: list[dict[str, Any]] = field(default_factory=list)
    clips: list[tuple[str, str, int]] = field(default_factory=list)
    """Each text that was clipped, what became of it, and the limit."""
    off: dict[str, str] = field(default_factory=dict)
    """The tags that the user has switched off, each with a sentence that says so."""
    template: str = ""
    """The message of a firing verdict, with a NUL for the reasoning."""
    doubts: list[tuple[str, str]] = field(default_factory=list)
    fault: tuple[str, str] | None = None
    partial: bool = False
    ran: bool = False
    result: Any = None
    printed: str = ""

    def step(self, name: str, ok: int, detail: str, subject: str = "", cause: Any = None) -> dict[str, Any]:
        step = {"step": name, "subject": subject, "ok": int(ok), "detail": detail, "cause": cause}
        self.trace.append(step)
        return step

    def fail(self, error: BaseException) -> None:
        self.fault = self.fault or ("exception", describe(error))

    def report(self) -> dict[str, Any]:
        trace = self.trace + ([{"step": "printed", "ok": YES, "detail": self.printed}] if self.printed else [])
        return self.ending() | {
            "trace": trace,
            "blocks": list(self.blocks.values()),
            "constructs": self.constructs,
            "requests": self.requests,
            "partial": self.partial,
        }

    def ending(self) -> dict[str, Any]:
        stopped = next((step for step in self.trace if step["ok"] == NO), None)
        own_code_went_on = self.ran and not self.hook.arguments
        if stopped and not own_code_went_on and not self.result and not self.fault:
            why = {"reason": stopped["step"], "detail": stopped["detail"], "skipped_by": stopped["subject"]}
            return {"outcome": "skipped"} | why
        if self.doubts:
            return {"outcome": "unknown", "reason": self.doubts[0][0], "detail": self.doubts[0][1]}
        if self.result:
            return {"outcome": "fired", "reply": reply_of(self.result)}
        if self.fault:
            return {"outcome": "error", "reason": self.fault[0], "detail": self.fault[1]}
        return {"outcome": "passed"}


current: Account | None = None


def doubt(reason: str, why: str) -> None:
    """Note that the running hook has met something that a replay cannot know."""
    if current:
        current.doubts.append((reason, why))


def watching(around: Callable[..., Any]) -> Callable[..., Any]:
    """Make around(account, original, ...) fit release.wrap. While no hook runs, the original is called as it is."""

    def wrapper(original: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        return around(current, original, *args, **keywords) if current else original(*args, **keywords)

    return wrapper


def reply_of(result: Any) -> dict[str, Any]:
    names = ("message", "updated_input", "note", "approve", "system_message")
    fields = {name: getattr(result, name, None) for name in names}
    return {"action": result.action.name} | {name: value for name, value in fields.items() if value is not None}


def site(error: BaseException) -> tuple[str, int]:
    """The last line of a hook's own code that an error passed through, or ("", 0)."""
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        return error.filename, error.lineno or 0
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        if not release.is_framework(file) and (file.startswith(release.folder()) or not file.startswith(LIBRARIES)):
            return file, line
    return "", 0


def describe(error: BaseException) -> str:
    file, line = site(error)
    text = str(error)[:2000] if isinstance(error, Halt) else f"{type(error).__name__}: {str(error)[:2000]}"
    return f"{text} ({file.rpartition('/')[2]}:{line})" if file else text
