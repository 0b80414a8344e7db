"""The calls that declare hooks. Arguments that were not given are left to hooktui's defaults."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ..bridge import faults, go, moment
from ..bridge.declarations import label, plain, report_lacking, report_unknown
from ..bridge.placeholders import Lacking, Placeholder, reject
from ..host import loader, unused
from . import conditions
from .callbacks import predicate, with_event
from .results import Action, Event, HookResult, has_own_fields, reply, verdict_of

if TYPE_CHECKING:
    from .prompts import Prompt

__all__ = """
    approve block_command deny diff_lint gate hook lint llm_approve llm_gate llm_nudge nudge on rewrite_code
    rewrite_command rewrite_command_occurrences set_tool_input styleguide warn_command workflow
""".split()  # fmt: skip

Handler = TypeVar("Handler", bound=Callable[[Any], HookResult | None])
Options = dict[str, Any]

SHARED = ("label", "max_fires", "respect_gitignore", "skip_planning_agents", "advisory_on_deny")
LLM = ("max_context", "transcript", "diff", "model", "specialty", "agent")
LIVE_ONLY = ("mandatory", "on_incomplete")  # keywords of later releases that change nothing in a replay
CO_VARARGS = 4


def register(kind: str, options: Options, own: Callable[[], Options], site: faults.Site | None = None) -> None:
    """Declare a hook from the options that all kinds share, and from those that `own` takes out of them."""
    if moment.header:
        faults.unsupported(f"{kind} while an event runs")
    file, line = site or faults.site() or ("", 0)
    declared = {"kind": kind, "async": options.pop("async_", None), **take(options, *SHARED)}
    declared |= {key: conditions.declare_all(options.pop(key, None)) for key in ("only_if", "skip_if")}
    declared["unread"] = sorted(unused.settings)
    tests, events = options.pop("tests", None), options.pop("events", None)
    verdict, model = options.get("verdict"), options.get("response_model")
    usual = Event.Stop | Event.SubagentStop if kind.endswith("gate") else Event.PreToolUse | Event.PostToolUse
    listened = event_names(events if isinstance(events, Event) and events else usual)
    try:
        particular = {"events": event_names(events), **own()}
        take(options, *LIVE_ONLY)
        report_unknown(kind, options, options)
        reject(options)
        declared |= particular
    except Lacking as lack:
        declared |= {"events": listened, **lacking(lack.placeholder)}
    if tests:
        from . import testing

        declared["tests"] = testing.declare(tests, verdict and (lambda stub: verdict(verdict_of(model, stub))))
    send(declared, listened, file, line)


def send(declared: Options, events: list[str] | None, file: str, line: int) -> None:
    """Send a declaration to Go. captain-hook checks few values when a file loads, so a value that Go refuses must not
    fail the file. The hook is sent again with its tests skipped, and then as a hook that is unknown.
    """

    def refusal(hook: Options) -> str:
        try:
            go.ask("declare", hook=hook, file=file, line=line, stem=loader.stem(file))
        except go.NeedsToolCall as error:  # the one refusal that captain-hook shares
            raise TypeError(str(error)) from None
        except ValueError as error:
            return str(error).splitlines()[0]
        return ""

    if not (cause := refusal(declared)):
        return
    why = f"hooktui cannot read a value{faults.at((file, line))}: {cause}"
    tests = [{**test, "input": {}, "expect": "ask", "skip": why} for test in declared.get("tests", ())]
    if cause := refusal({**declared, "tests": tests}):
        go.ask("ignored", refused=cause, file=file, line=line)
        kept = {key: declared[key] for key in ("kind", "name", "label") if isinstance(declared.get(key), str)}
        handler = {"$hooktui": "unsupported", "label": why}
        if cause := refusal({**kept, "events": events, "handler": handler, "message": why, "tests": tests}):
            raise TypeError(cause)


def take(options: Options, *keys: str) -> Options:
    """Remove those of the keys that are in the options, and return them as plain data."""
    return {key: plain(options.pop(key)) for key in keys if key in options}


def event_names(events: Any) -> list[str] | None:
    reject(events)
    if events == Event(0):
        raise Lacking(Placeholder("the event that it names"))
    return None if events is None else [str(event.name) for event in Event(events)]


def lacking(placeholder: Placeholder) -> Options:
    """The part of a declaration that makes its hook unknown, because it needs the placeholder."""
    report_lacking(placeholder)
    why = f"hooktui does not support `{placeholder!r}`{faults.at(placeholder._site)}"
    return {"handler": {"$hooktui": "unsupported", "label": why}, "message": why}


def triggers(options: Options) -> Options:
    declared = take(options, "guards_waiting")
    if when := options.pop("when", None):
        declared["when"] = predicate(when, label(when))
    if given := options.pop("signals", None):
        from . import signals

        declared["signals"] = signals.declare(given)
    return declared


def hook(events: Event, message: str, **options: Any) -> None:
    options["events"] = events
    register("hook", options, lambda: {"message": plain(message), **take(options, "block")})


def nudge(message: str, **options: Any) -> None:
    register("nudge", options, lambda: {"message": plain(message), **take(options, "block"), **triggers(options)})


def gate(message: str, **options: Any) -> None:
    register("gate", options, lambda: {"message": plain(message), **triggers(options)})


def block_command(pattern: str | Sequence[str], *, reason: str, hint: str | None = None, **options: Any) -> None:
    register(
        "block_command",
        options,
        lambda: plain({"pattern": conditions.checked(pattern), "reason": reason, "hint": hint}),
    )


def warn_command(pattern: str | Sequence[str], *, message: str, **options: Any) -> None:
    register("warn_command", options, lambda: plain({"pattern": conditions.checked(pattern), "message": message}))


def llm_gate(prompt: str | Prompt, *, message: str | Callable[[Any], str], **options: Any) -> None:
    register("llm_gate", options, lambda: llm(prompt, message, options))


def llm_nudge(prompt: str | Prompt, *, message: str | Callable[[Any], str], **options: Any) -> None:
    register("llm_nudge", options, lambda: llm(prompt, message, options))


def llm(prompt: str | Prompt, message: str | Callable[[Any], str], options: Options) -> Options:
    reject(prompt)
    reject(message)
    declared = {"prompt": plain(str(prompt)), "message": message, **take(options, *LLM), **triggers(options)}
    if given := options.pop("contexts", None):
        from . import contexts

        declared["contexts"] = [contexts.declare(context) for context in given]
    model = options.pop("response_model", None)
    declared["own_answer"] = bool(options.pop("verdict", None)) or has_own_fields(model)

    def word(fields: dict[str, Any]) -> str:
        verdict = verdict_of(model, fields)
        if callable(message):
            return str(message(verdict))
        return str(go.ask("fill", template=message, values={key: str(value) for key, value in vars(verdict).items()}))

    if callable(message) or model:
        declared["message"] = go.native("message", word)
    return declared


def on(events: Event, **options: Any) -> Callable[[Handler], Handler]:
    site = faults.site()

    def decorate(handler: Handler) -> Handler:
        code = getattr(handler, "__code__", None)
        if code and not hasattr(handler, "__self__") and code.co_argcount != 1 and not code.co_flags & CO_VARARGS:
            raise TypeError(f"{label(handler)} must take exactly one positional parameter, the event")
        declared = {
            "name": getattr(handler, "__name__", "handler"),
            "message": handler.__doc__ or "",
            "handler": with_event("handler", lambda evt: reply(handler(evt))),
        }
        register("on", {**options, "events": events}, lambda: declared, site)
        return handler

    return decorate


def unsupported_hook(placeholder: Placeholder, options: Options, events: Event = Event.PreToolUse) -> None:
    """List a hook of a kind that hooktui lacks. Its conditions still run, so a skip is still certain."""
    kept: Options = {key: options[key] for key in ("label", "only_if", "skip_if", "tests", "events") if key in options}
    register(repr(placeholder), {"events": events, **kept}, lambda: lacking(placeholder))


def unsupported(name: str, events: Event, *, tool: str | None = None) -> Callable[..., Any]:
    def primitive(*args: object, **options: Any) -> Any:
        only_if = [*([conditions.Tool(tool)] if tool else []), *options.get("only_if", ())]
        unsupported_hook(Placeholder(name), {**options, "only_if": only_if}, events)
        return lambda decorated: decorated

    return primitive


def settle_permission(kind: str, name: str, result: HookResult, options: Options) -> None:
    options = {"events": Event.PreToolUse | Event.PermissionRequest, "label": name, **options}
    register(kind, options, lambda: {"message": name, "handler": with_event("handler", lambda evt: reply(result))})


def approve(label: str, **options: Any) -> None:
    settle_permission("approve", label, HookResult.of(Action.allow), options)


def deny(reason: str, **options: Any) -> None:
    settle_permission("deny", reason, HookResult.of(Action.block, reason), options)


def styleguide(*rules: type, **options: Any) -> None:
    tests = {given: expected for rule in rules for given, expected in getattr(rule, "tests", {}).items()}
    unsupported("styleguide", Event.PostToolUse)(**{"tests": tests, **options})


llm_approve = unsupported("llm_approve", Event.PermissionRequest)
rewrite_command = unsupported("rewrite_command", Event.PreToolUse, tool="Bash")
rewrite_command_occurrences = unsupported("rewrite_command_occurrences", Event.PreToolUse, tool="Bash")
rewrite_code = unsupported("rewrite_code", Event.PreToolUse)
set_tool_input = unsupported("set_tool_input", Event.PreToolUse)
lint = unsupported("lint", Event.PostToolUse, tool="Edit|Write")
diff_lint = unsupported("diff_lint", Event.PostToolUse, tool="Edit|Write")
workflow = unsupported("workflow", Event.SubagentStop)
