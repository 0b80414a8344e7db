"""Answers in place of the model and the classifier, with the verdict that hooktui gives."""

from __future__ import annotations

import importlib
import json
import re
import typing
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from . import account, limits, release, wire
from .account import Account, Halt, watching

HOLE = "\x00"
REASONING = "inline test stub"

spawnllm: Any = None


def install() -> None:
    global spawnllm
    spawnllm = importlib.import_module("spawnllm")
    spawnllm.call_sync = lambda prompt, *_, model="small", **__: ask_model(prompt, None, model)
    spawnllm.extract_sync = lambda prompt, shape, *_, model="small", **__: ask_model(prompt, shape, model)
    spawnllm.decide_sync = ask_classifier
    spawnllm.select_backend = lambda **_: None
    spawnllm.run_sync = unsupported
    release.replace("context:run_spec", lambda prompt, _, model, shape, **__: ask_model(prompt, shape, model))
    release.wrap("primitives.llm:prompt_check", watching(on_prompt_check))


def unsupported(*_: Any, **__: Any) -> None:
    account.doubt("unsupported", "it starts a model by itself, in a way that a replay cannot answer")
    raise Halt


def on_prompt_check(now: Account, original: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    now.template = f"{keywords.get('prefix')}: {HOLE}{keywords.get('suffix', '')}"
    return original(*args, **keywords)


def running() -> Account:
    if not account.current:
        raise RuntimeError("no model can be asked outside a hook")
    return account.current


def take_verdict(now: Account, request: dict[str, Any], schema: Any, model: str) -> dict[str, Any]:
    """Show a request, and get its verdict from hooktui. That has `fires`, and a model's own `fields`."""
    now.requests.append(request)
    if now.doubts:
        raise Halt
    question = {"hook": now.hook.index, "request": request, "schema": schema, "model": str(model)}
    with limits.paused():
        answer = wire.ask(what="verdict", template=template_of(now), **question)
    if answer.get("outcome") == "unknown":
        account.doubt(answer["reason"], answer["detail"])
        raise Halt
    if answer.get("outcome"):
        now.fault = (answer["reason"], answer["detail"])
        raise Halt
    return dict(answer["value"])


def template_of(now: Account) -> str:
    arguments = now.hook.arguments
    if not now.template and "response_model" in arguments:
        with suppress(Exception):  # the hook's own turn will show the fault
            shape, message = arguments["response_model"], arguments["message"]
            answer = shape.model_validate(assume(now, shape, True, HOLE))
            render = release.get("prompt:render_template")
            now.template = message(answer) if callable(message) else render(message, **answer.model_dump())
    return now.template


def reasoning_of(now: Account, verdict: dict[str, Any]) -> str:
    """What the model must have said for the hook to give the message that the transcript recorded."""
    pattern = "(.*)".join(map(re.escape, now.template.strip().split(HOLE)))
    match = re.fullmatch(pattern, verdict["message"], re.DOTALL)
    if match and verdict["message"] and match.groups():
        return match[1]
    return str(verdict["reasoning"] or REASONING)


def assume(now: Account, shape: Any, fires: bool, reasoning: str) -> dict[str, Any]:
    """Fields with which the hook fires or passes. A primitive's `verdict` may want `safe=False`, or `risk=5`."""
    plain = {name: extreme(info, fires, reasoning) for name, info in shape.model_fields.items() if info.is_required()}
    arguments = now.hook.arguments
    decides = arguments.get("verdict") if arguments.get("response_model") == shape else None
    if not decides:
        return plain
    every = [{n: extreme(info, high, reasoning, far=True) for n, info in shape.model_fields.items()}
             for high in (fires, not fires)]
    one_turned = [every[0] | {name: value} for name, value in every[1].items()]
    for fields in (plain, *every, *one_turned):
        with suppress(Exception):  # these fields are not valid, so the next are tried
            if bool(decides(shape.model_validate(fields))) == fires:
                return fields
    return plain


def extreme(info: Any, high: bool, text: str, far: bool = False) -> Any:
    """The high or the low value of a field. A number is 1 or 0, or as far out as its bounds allow."""
    kind = info.annotation
    origin, members = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return members[-1 if high else 0]
    if type(None) in members:
        return extreme(SimpleNamespace(annotation=members[0], metadata=info.metadata), high, text, far)
    if kind in (int, float):
        low = next((bound.ge for bound in info.metadata if hasattr(bound, "ge")), 0)
        top = next((bound.le for bound in info.metadata if hasattr(bound, "le")), 100)
        return (top if far else min(max(1, low), top)) if high else low
    if origin in (list, set, tuple, frozenset):
        return [extreme(SimpleNamespace(annotation=members[0], metadata=()), high, text, far)] if high else []
    if hasattr(kind, "model_fields"):
        return {name: extreme(inner, high, text, far) for name, inner in kind.model_fields.items()}
    if hasattr(kind, "__members__"):
        return list(kind)[-1 if high else 0]
    return high if kind is bool else {} if dict in (kind, origin) else text


def ask_model(prompt: str, shape: Any, model: str) -> Any:
    now = running()
    schema = shape and shape.model_json_schema() | {"additionalProperties": False}
    verdict = take_verdict(now, {"to": "model", "prompt": prompt}, schema, model)
    if shape is None:
        return "stubbed"
    if not verdict.get("fields"):
        return shape.model_validate(assume(now, shape, verdict["fires"], reasoning_of(now, verdict)))
    return shape.model_validate(verdict["fields"])


def ask_classifier(state: Any, questions: dict[str, Any], **_: Any) -> Any:
    now = running()
    choices = {name: choices_of(question) for name, question in questions.items()}
    types = {name: {"type": "string", "enum": some} if some else {"type": "boolean"} for name, some in choices.items()}
    schema = {"type": "object", "properties": types, "required": list(types), "additionalProperties": False}
    request = {
        "to": "classifier",
        "state": state if isinstance(state, str) else json.dumps(state, ensure_ascii=False, default=str),
        "questions": {name: question.instructions for name, question in questions.items()},
    }
    verdict = take_verdict(now, request, schema, "small")
    fields, shape = verdict.get("fields") or {}, now.hook.arguments.get("response_model")
    if not fields and shape:
        fields = assume(now, shape, verdict["fires"], REASONING)
    answers = {}
    for name, some in choices.items():
        value = fields.get(name, some[-1 if verdict["fires"] else 0] if some else verdict["fires"])
        if not some:
            answers[name] = spawnllm.BinaryAnswer(p_yes=float(value), confidence=1.0)
        elif isinstance(questions[name], spawnllm.Label):
            answers[name] = spawnllm.LabelAnswer(choice=value, probabilities={}, confidence=1.0)
        else:
            answers[name] = spawnllm.ScoreAnswer(score=some.index(str(value)), probabilities={}, confidence=1.0)
    return spawnllm.Decision(answers=answers, model="assumed", input_tokens=0, latency_ms=0.0)


def choices_of(question: Any) -> list[str]:
    """What a question can be answered with, or nothing for a yes or a no."""
    return list(getattr(question, "options", None) or getattr(question, "levels", None) or ())
