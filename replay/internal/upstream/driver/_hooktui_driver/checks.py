"""Watches conditions, and the other steps that can skip a hook."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from . import account, registry, release
from .account import MAYBE, NO, YES, Account, Hook, watching

COMPARED = {
    "Tool": ("the tool", "tool_name"),
    "FilePath": ("the file", "file"),
    "TestFile": ("the file", "file"),
    "SourceEdits": ("the file", "file"),
    "Command": ("the command", "command"),
    "Runs": ("the command", "command"),
    "Agent": ("the agent's type", "agent_type"),
    "InPlanMode": ("the permission mode", "permission_mode"),
}
"""For a class of condition, what it looks at: in words, and as an attribute of the event."""

event_id: Any = None
"""The event that is being decided, as hooktui numbers it."""

_turn_marked: tuple[str, Any] = ("a hook", None)
_inner: list[list[str]] = []
"""For each condition that is being checked, what its parts have said."""


def install() -> None:
    release.wrap("conditions:check_condition", watching(on_condition))
    release.wrap("state:fired_this_turn", watching(on_fired_this_turn))
    release.wrap("state:record_fire", watching(on_mark))
    release.wrap("state:mark_fired", watching(on_mark))
    release.wrap("signals:transcript_texts", watching(on_texts))


def watch_when(hook: Hook) -> None:
    """Put a watcher in the place of the `when` that a primitive's handler closes over."""
    when, handler = hook.arguments.get("when"), hook.entry.handler
    if when:
        cell = handler.__closure__[handler.__code__.co_freevars.index("when")]
        cell.cell_contents = functools.partial(watching(on_when), when)


def on_when(now: Account, when: Callable[[Any], Any], evt: Any) -> Any:
    doubts, holds = len(now.doubts), when(evt)
    ok = MAYBE if len(now.doubts) > doubts else bool(holds)
    now.step("when", ok, f"it returned {bool(holds)}", registry.written(when))
    return holds


@functools.cache
def subject(spec_id: int, condition_id: int) -> str:
    assert account.current
    spec = account.current.hook.entry.spec
    return next(registry.written(each) for each in (*spec.only_if, *spec.skip_if) if id(each) == condition_id)


def on_condition(now: Account, original: Callable[..., Any], condition: Any, evt: Any) -> bool:
    spec = now.hook.entry.spec
    if now.ran or _inner:
        holds = bool(original(condition, evt))
        if _inner:
            _inner[-1].append(f"{registry.written(condition)} {'holds' if holds else 'does not hold'}")
        return holds
    wanted = sum(step["step"] == "only_if" for step in now.trace) < len(spec.only_if)
    step = now.step("only_if" if wanted else "skip_if", MAYBE, "it did not finish", subject(id(spec), id(condition)))
    doubts = len(now.doubts)
    _inner.append([])
    try:
        if type(condition).__name__ == "Headless":
            account.doubt("missing_input", "a transcript does not hold how the client was started")
        holds = bool(original(condition, evt))
    except Exception:
        if len(now.doubts) == doubts:
            raise
    finally:
        parts = _inner.pop()
    if len(now.doubts) > doubts:  # the hook goes on, since a later condition may skip it for certain
        step["detail"] = now.doubts[doubts][1]
        return bool(wanted)
    step.update(ok=int(holds == wanted), detail="; ".join(parts) or finding(step["subject"], condition, evt, holds))
    return holds


def finding(name: str, condition: Any, evt: Any, holds: bool) -> str:
    verdict = f"{name} holds" if holds else f"{name} does not hold"
    words, attribute = COMPARED.get(type(condition).__name__, ("", ""))
    if not words:
        return verdict
    value = evt.cmd.raw if attribute == "command" else getattr(evt, attribute, None)
    return f"{words} is `{str(value)[:200]}`, so {verdict}" if value else f"this event lacks {words}, so {verdict}"


def complete_conditions(now: Account, evt: Any, matched: bool) -> None:
    """Add the conditions of skip_if that the release tested together, out of sight, as it does with RanCommand."""
    spec = now.hook.entry.spec
    if not spec.skip_if or any(step["step"] == "only_if" and step["ok"] == NO for step in now.trace):
        return
    seen = {step["subject"]: step for step in now.trace if step["step"] == "skip_if"}
    explained = matched or any(step["ok"] == NO for step in seen.values())
    now.trace[:] = [step for step in now.trace if step["step"] != "skip_if"]
    for condition in spec.skip_if:
        name = subject(id(spec), id(condition))
        if name in seen:
            now.trace.append(seen[name])
        elif explained:
            now.step("skip_if", YES, f"{name} does not hold", name)
        else:
            release.get("conditions:check_condition")(condition, evt)
        if now.trace[-1]["ok"] == NO:
            return


def on_fired_this_turn(now: Account, original: Callable[..., Any], evt: Any) -> Any:
    fired = original(evt)
    if fired:
        name, event = _turn_marked
        now.step("fired_this_turn", NO, f"`{name}` has already fired in this turn", cause=event)
    else:
        now.step("fired_this_turn", YES, "no hook has fired in this turn")
    return fired


def on_mark(now: Account, original: Callable[..., Any], *args: Any) -> Any:
    global _turn_marked
    _turn_marked = (now.hook.entry.name, event_id)
    return original(*args)


def on_texts(now: Account, original: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    """Score the prose that a primitive's signals read. The step fails unless the hook is seen to go on."""
    texts, signals = original(*args, **keywords), now.hook.arguments.get("sig")
    if signals and now.ran and not any(step["step"] == "signals" for step in now.trace):
        score = release.get("signals:score_signals")
        if getattr(signals, "scope", "") == "window":
            best = sum(one.weight for one in signals.patterns if any(score([one], text) for text in texts))
        else:
            best = max((score(signals.patterns, text) for text in texts), default=0)
        detail = f"the score is {best} and the threshold {signals.threshold}, over {len(texts)} entries of prose"
        step = now.step("signals", NO, detail)
        if best >= signals.threshold:
            step["detail"] += ", but that prose is vetoed, has fired this hook before, or echoes a hook's message"
    return texts


def pass_signals(now: Account) -> None:
    for step in now.trace:
        if step["step"] == "signals":
            step.update(ok=YES, detail=step["detail"].partition(", but ")[0])
