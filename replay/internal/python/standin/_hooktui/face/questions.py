"""Sends a question for the model to Go, which shows the prompt and answers with the verdict."""

from __future__ import annotations

import signal
from typing import Any

from ..bridge import faults, go
from .prompts import Prompt
from .results import has_own_fields, verdict_of


def steps(prompt: object) -> tuple[tuple[str, ...], ...]:
    return (prompt if isinstance(prompt, Prompt) else Prompt().system(str(prompt)))._steps


def ask_model(op: str, **args: Any) -> Any:
    """Ask with the callback's clock stopped, since a real model may take minutes."""
    if not hasattr(signal, "setitimer"):
        return go.ask(op, **args)
    clock = signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        return go.ask(op, **args)
    finally:
        signal.setitimer(signal.ITIMER_REAL, *clock)


def call_llm(
    prompt: object,
    *args: object,
    response_model: type | None = None,
    transcript: object = False,
    diff: object = False,
    model: object = "small",
    **values: object,
) -> Any:
    if isinstance(prompt, Prompt):
        question = {"steps": steps(prompt), "diff": diff}
    else:
        if transcript and "{transcript}" in str(prompt):
            faults.unsupported("{transcript} in a prompt of call_llm")
        changes = diff and go.ask("diff", source="uncommitted" if diff is True else diff)
        text = str(prompt).format(*args, **values, transcript="")
        lead = f"<diff>\n{changes}\n</diff>\n\n" if changes else ""
        question = {"steps": [("verbatim", text)], "diff": False, "lead": lead}
    freetext = not response_model or has_own_fields(response_model)
    fields = ask_model("question", **question, transcript=transcript, model=str(model), freetext=freetext)
    return verdict_of(response_model, fields) if response_model else "stubbed"
