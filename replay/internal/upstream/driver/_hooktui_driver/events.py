"""Decides one event by the release's own dispatch, with its hooks run one at a time and watched."""

from __future__ import annotations

import dataclasses
import json
import os
import shutil
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import Any

from . import account, checks, limits, registry, release, wire
from .account import NO, YES, Account

MAX_HANGS = 3

accounts: dict[int, Account] = {}
settled: dict[int, dict[str, Any] | None] = {}
"""The hooks that are not to run at this event, each with the reply that it counts as having given."""

testing = False
"""Whether an inline test is running. The release must then see exceptions, which decide the status."""

_hangs: Counter[int] = Counter()
_fires: dict[tuple[str, Any], list[Any]] = {}


class Inline(Executor):
    """Runs work at once. Live, the hooks of one event race; here they run in order, where an alarm reaches them."""

    def __init__(self, **_: Any) -> None:
        pass

    def submit(self, work: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(work(*args, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future


def install() -> None:
    release.get("dispatch").ThreadPoolExecutor = Inline
    release.wrap("conditions:matches_conditions", on_conditions)
    release.wrap("dispatch:execute_hook", on_execute)
    release.wrap("dispatch:run_handler", on_handler)
    release.wrap("app:is_planning_agent_skip", on_planning_agent)
    logger = release.get("dispatch:logger")
    logger.remove()
    logger.add(on_log, level="WARNING", format="{message}", backtrace=False, diagnose=False)


def on_log(message: Any) -> None:
    """The release swallows a hook's exception, and only logs it."""
    exception = message.record["exception"]
    if account.current and exception and exception.value:
        account.current.fail(exception.value)


def account_of(spec: Any) -> Account | None:
    hook = registry.hook_of(spec)
    if not hook or account.current and account.current.hook is not hook:
        return None
    return accounts.get(hook.index) or accounts.setdefault(hook.index, Account(hook))


def limited(now: Account, work: Callable[[], Any]) -> Any:
    """Run a part of a hook within its limits. What goes wrong is that hook's error, and gives None."""
    index = now.hook.index
    wire.send(running=index)
    outer, account.current = account.current, now
    try:
        if _hangs[index] >= MAX_HANGS:
            raise account.Halt(f"it is no longer run, since it hung at {MAX_HANGS} earlier events")
        limits.arm()
        try:
            return work()
        finally:
            limits.disarm()
    except BaseException as error:
        _hangs[index] += isinstance(error, limits.Overdue) and not testing
        now.fail(error)
        if testing:
            raise error if isinstance(error, Exception) else RuntimeError(account.describe(error)) from None
        return None
    finally:
        account.current = outer
        now.printed += limits.output.take()


def on_planning_agent(original: Callable[..., Any], spec: Any, evt: Any) -> Any:
    skips, now = original(spec, evt), account_of(spec)
    if now and skips:
        now.step("planning_agent", NO, f"`{evt.agent_type}` counts as a planning agent, and this hook skips those")
    return skips


def on_conditions(original: Callable[..., Any], spec: Any, evt: Any) -> bool:
    now = account_of(spec)
    if not now:
        return bool(original(spec, evt))
    if now.hook.index in settled:
        return settled[now.hook.index] is not None
    if not spec.only_if and not spec.skip_if:
        return True

    def check() -> bool:
        matched = bool(original(spec, evt))
        checks.complete_conditions(now, evt, matched)
        return matched

    return bool(limited(now, check))


def on_execute(original: Callable[..., Any], entry: Any, evt: Any, *args: Any, **keywords: Any) -> Any:
    now, limit = account_of(entry.spec), entry.spec.max_fires
    if now and now.hook.index in settled:
        spec = dataclasses.replace(entry.spec, max_fires=None)  # it has been counted
        reply = settled[now.hook.index] or {}
        result = release.get("types:HookResult")(**reply | {"action": release.get("types:Action")[reply["action"]]})
        return original(dataclasses.replace(entry, spec=spec, handler=lambda _: result), evt, *args, **keywords)
    if not now or limit is None or testing:
        return original(entry, evt, *args, **keywords)
    fires = _fires.setdefault((entry.state_key, evt.agent_id), [])
    step = now.step("max_fires", YES, f"{len(fires)} of {limit} fires used", cause=fires[-1] if fires else None)
    result = original(entry, evt, *args, **keywords)
    if not now.ran:
        step.update(ok=NO, detail=f"{limit} of {limit} fires used")
    elif result:
        fires.append(checks.event_id)
    return result


def on_handler(original: Callable[..., Any], entry: Any, evt: Any) -> Any:
    now = account_of(entry.spec)
    if not now:
        return original(entry, evt)

    def handle() -> Any:
        result = original(entry, evt)
        if result and len(str(result)) > limits.MAX_OUTPUT:
            raise account.Halt("its reply is longer than 1 MiB")
        if result and not isinstance(result, release.get("types:HookResult")):
            raise TypeError(f"the handler returned a {type(result).__name__}, where a HookResult or None is due")
        return result

    now.ran = True
    result = None if now.doubts and not testing else limited(now, handle)
    now.result = result if testing or not now.doubts else None
    if now.result:
        checks.pass_signals(now)
    if not testing:  # at once, since a later hook may bring the process down
        wire.send(hook=now.hook.index, report=now.report())
    return now.result


def forget() -> bool:
    """Start another session, with nothing stored."""
    shutil.rmtree(os.environ["CAPTAIN_HOOK_STATE_DIR"], ignore_errors=True)
    _hangs.clear()
    _fires.clear()
    return True


def decide(*, root: str, cwd: str, name: str, event: Any, payload: dict[str, Any], hooks: list[dict[str, Any]]) -> Any:
    """Send a report for each of the hooks that has no `settled`, and return what the release would print."""
    accounts.clear()
    settled.clear()
    settled.update({hook.index: None for hook in registry.hooks})
    for wanted in hooks:
        index = wanted["index"]
        if wanted.get("settled"):
            settled[index] = wanted.get("reply")
        else:
            del settled[index]
            accounts[index] = Account(registry.hooks[index], off=wanted.get("off") or {})
    checks.event_id, kind, output = event, release.get("types:Event")[name], None
    due = list(accounts.values())
    try:
        os.chdir(cwd)
        release.get("app:load_gitignore")(Path(root))
        folder = release.get("session:ensure_session")(Path(str(payload.get("session_id") or "session")).name)
        output, background = release.get("cli:dispatch_event")(Path(root), kind, payload, session_dir=folder)
        if any(now.hook.entry.spec.async_ for now in due):
            background()
    except Exception as error:
        for now in due:
            now.fail(error)
    reports = {now.hook.index: explain_unrun(now, due, payload).report() for now in due if not now.ran}
    stdout = output if isinstance(output, str) else json.dumps(output, default=str) if output else ""
    return {"reports": reports, "stdout": stdout}


def explain_unrun(now: Account, due: list[Account], payload: dict[str, Any]) -> Account:
    """Add the step that kept a hook from running, where that was none of those that are watched."""
    tool_input = payload.get("tool_input")
    file = isinstance(tool_input, dict) and (tool_input.get("file_path") or tool_input.get("notebook_path"))
    if now.fault or any(step["step"] == "planning_agent" for step in now.trace):
        return now
    if file and now.hook.entry.spec.respect_gitignore and release.get("app:is_gitignored")(str(file)):
        now.trace.clear()
        now.step("gitignored", NO, f"a line of .gitignore matches {file}")
    elif not any(step["ok"] == NO for step in now.trace):
        blockers = (other.hook.entry.name for other in due if other.result and other.result.action.name == "block")
        now.step("earlier_block", NO, f"`{next(blockers, 'another hook')}` has already blocked this event")
    return now
