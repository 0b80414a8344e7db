"""Answers in place of the machine that the session ran on, and of captain-hook's host process."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import account, limits, prompts, registry, release, wire
from .account import Account, watching

FLAGS = "a transcript does not hold the flags that the client was started with"


def install() -> None:
    for bookkeeping in ("decisions:record_decision", "heartbeat:record_heartbeat", "faults:record"):
        release.replace(bookkeeping, lambda *_, **__: None)
    # After the reply a host also starts its session reviewer and its updater. Only the background hooks are wanted.
    release.replace("cli:after_reply", lambda _, evt, __, folder: release.get("dispatch:dispatch_async")(evt, folder))
    release.replace("context:HookContext.ccx_diff", lambda *_, **__: None)
    release.wrap("context:HookContext.bounded_git", watching(on_bounded_git))
    release.wrap("context:HookContext.git", watching(on_git))
    release.wrap("events:disk_pre_image", watching(on_pre_image))
    event = release.get("events:BaseHookEvent")
    event.skip_permissions = property(lambda _: unknown(FLAGS, False))
    event.disallowed_tools = property(lambda _: unknown(FLAGS, frozenset()))
    event.tasks = property(tasks)


def serve_transcripts() -> None:
    """From 12.70 on, transcripts are read through the host. The release has a stand-in for it, for its tests."""
    owner = release.get("testing.snapshots:FixtureOwner")
    if not owner:
        return
    # This only checks the stand-in's own replies, and is nine tenths of an event's cost.
    release.replace("snapshots.validation:validate", lambda *_, **__: None)
    client = owner().client
    if registry.tools:
        client.bind_tool_registry(registry.tools)
    release.get("snapshots.client:CURRENT_CLIENT").set(client)


def unknown(why: str, default: Any) -> Any:
    account.doubt("missing_input", why)
    return default


def ask(what: str, **question: Any) -> Any:
    """Ask hooktui what the session shows. The answer is None, and the hook unknown, where it does not."""
    assert account.current
    with limits.paused():
        answer = wire.ask(what=what, hook=account.current.hook.index, **question)
    if answer.get("outcome"):
        account.doubt(answer["reason"], answer["detail"])
    return answer.get("value")


def tasks(_: Any) -> Any:
    task = release.get("tasks:Task")
    return release.get("tasks:Tasks")(tuple(task.from_raw(raw) for raw in ask("tasks") or ()))


def on_pre_image(*_: Any) -> Any:
    return ask("before") or ""  # where it is unknown, all of the new text counts as introduced


def diff_source(args: tuple[str, ...]) -> str | None:
    """The source of a plain `git diff`, as hooktui names it. It is None for any other command."""
    match args:
        case ("diff",):
            return "uncommitted"
        case ("diff", "--staged"):
            return "staged"
        case ("diff", ref) if not ref.startswith("-"):
            return ref
    return None


def on_git(now: Account, original: Callable[..., Any], context: Any, *args: str) -> Any:
    source = diff_source(args)
    return ask("diff", source=source) if source else original(context, *args)


def on_bounded_git(now: Account, original: Callable[..., Any], context: Any, budget: int, *args: str) -> Any:
    if "diff" in now.off and now.hook.arguments:
        return "switched off"  # any text lets the hook go on, and the block is left out
    doubts, whole = len(now.doubts), context.git(*args)
    bounded = original(Printed(whole), budget, *args)
    prompts.note_diff(now, " ".join(("git", *args)), whole, bounded, 4 * budget, doubts)
    return bounded


class Printed:
    """Stands in for a hook's context, where git has been asked already."""

    def __init__(self, text: str | None) -> None:
        self.git = lambda *_: text
