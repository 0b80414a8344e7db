"""Questions that a handler puts to the model. hooktui shows each prompt, and answers with the verdict."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..bridge import go, moment
from ..bridge.declarations import overrides, plain
from ..bridge.placeholders import Lacking
from ..bridge.strict import no_options
from . import contexts
from .prompts import Prompt
from .questions import ask_model, steps
from .results import Action, HookResult, has_own_fields, verdict_of

if TYPE_CHECKING:
    from .events import BaseHookEvent

__all__ = ["fired_this_turn", "llm_evaluate", "prompt_check", "record_fire", "resolve_project_dir"]

HOLE = "\0"
SHAPING = ("max_context", "transcript", "diff", "model")
LIVE_ONLY = ("hook", "retries", "specialty", "agent")  # keywords that change nothing in a replay


def prompt_check(
    evt: BaseHookEvent,
    template: str | Prompt,
    fmt: Mapping[str, object] | None = None,
    *,
    prefix: str,
    suffix: str = "",
    include_reasoning: bool = True,
    diff: object = False,
    **_: object,
) -> HookResult | None:
    prompt = template if isinstance(template, Prompt) else template.format(**fmt or {})
    message = f"{prefix}: {HOLE}{suffix}"
    fields = ask_model(
        "question", steps=steps(prompt), reasoning=include_reasoning, diff=diff, message=message, graded=True
    )
    action = {"block": Action.block, "warning": Action.warn}.get(
        fields.get("action", "block" if fields["block"] else "ok")
    )
    text = fields.get("recorded") or message.replace(HOLE, fields.get("reason", fields["reasoning"]))
    return HookResult(action=action, message=text) if action else None


def llm_evaluate(
    evt: BaseHookEvent,
    prompt: object,
    response_model: type | None,
    *,
    contexts: Iterable[Any] = (),
    when: Any = None,
    **options: Any,
) -> Any:
    """Everything that an LLM hook does, up to the verdict. None when a step would skip it."""
    no_options("llm_evaluate", {key: None for key in options if key not in (*SHAPING, *LIVE_ONLY, "signals")})
    if when and not when(evt):
        return None
    from . import signals

    try:
        hook: dict[str, Any] = {
            "kind": "llm_gate",
            "prompt": str(prompt),
            "message": HOLE,
            "when": {"and": []} if when else None,
            "contexts": [computed(context, evt) for context in contexts],
            "signals": signals.declare(options.get("signals")),
            "transcript": False,
            **{key: plain(options[key]) for key in SHAPING if key in options},
        }
    except Lacking as lack:
        lack.placeholder._fail()
    freetext = not response_model or has_own_fields(response_model)
    fields = ask_model("evaluate", hook=hook, steps=steps(prompt), freetext=freetext)
    return verdict_of(response_model or str, fields) if fields else None


def computed(context: Any, evt: BaseHookEvent) -> dict[str, Any]:
    """A context that hooktui can apply without calling back."""
    custom = overrides(context, "content") or isinstance(context, contexts.Introduced) and overrides(context, "keep")
    if not custom:
        return contexts.declare(context)
    return {"$hooktui": "text", "label": contexts.text_of(context, evt), **contexts.slot(context)}


def fired_this_turn(evt: BaseHookEvent) -> bool:
    return bool(go.ask("fired_this_turn"))


def record_fire(evt: BaseHookEvent) -> None:
    go.ask("record_fire")


def resolve_project_dir() -> str:
    return moment.header.get("root") or os.fspath(Path.cwd())
