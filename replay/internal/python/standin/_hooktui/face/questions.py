"""Sends a question for the model to Go, which shows the prompt and answers with the verdict."""

from __future__ import annotations

import signal
from typing import Any

from ..bridge import go
from .prompts import Prompt
from .results import verdict_of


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
    *,
    response_model: type | None = None,
    transcript: object = False,
    diff: object = False,
    model: object = "small",
    **_: object,
) -> Any:
    fields = ask_model(
        "question", steps=steps(prompt), transcript=transcript, diff=diff, model=str(model), freetext=not response_model
    )
    return verdict_of(response_model, fields) if response_model else "stubbed"
