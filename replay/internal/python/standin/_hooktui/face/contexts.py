"""Prompt contexts. hooktui computes the built-in ones, also when a subclass calls its parent."""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from ..bridge import go
from ..bridge.declarations import overrides, plain, report_lacking, report_unknown
from ..bridge.placeholders import Lacking, reject
from .callbacks import with_event
from .conditions import snake_case
from .prompts import Prompt

if TYPE_CHECKING:
    from .events import BaseHookEvent

__all__ = """
    AfterEdit BeforeEdit Introduced PIN_EXCERPT_CAP PromptContext UserMessages WORKFLOW_SCRIPT_CAP WorkflowScriptSource
    apply_contexts workflow_opt_matches workflow_opt_values workflow_script_source
""".split()  # fmt: skip

PIN_EXCERPT_CAP = 2000
WORKFLOW_SCRIPT_CAP = 14000


@runtime_checkable
class PromptContext(Protocol):
    tag: str
    required: bool

    def content(self, evt: BaseHookEvent) -> str | None: ...


@dataclass(frozen=True)
class Builtin:
    def _declared(self) -> dict[str, Any]:
        ours = next(kind for kind in type(self).__mro__ if kind.__module__ == __name__)
        return {snake_case(ours.__name__): plain({field.name: getattr(self, field.name) for field in fields(ours)})}

    def content(self, evt: BaseHookEvent) -> str | None:
        return go.ask("content", context=self._declared())["text"] or None


@dataclass(frozen=True)
class BeforeEdit(Builtin):
    tag: str = "before_edit"
    required: bool = False


@dataclass(frozen=True)
class AfterEdit(Builtin):
    tag: str = "after_edit"
    required: bool = False


@dataclass(frozen=True)
class UserMessages(Builtin):
    last: int = 4
    per_message: int = 600
    tag: str = "user_messages"
    required: bool = True


@dataclass(frozen=True)
class Introduced(Builtin):
    kind: str | Set[str] | None = None
    pattern: str | None = None
    required: bool = True
    tag: str | None = None

    def __post_init__(self) -> None:
        if (self.kind is None) == (self.pattern is None):
            raise ValueError(f"{type(self).__name__} requires exactly one of kind or pattern")
        if self.kind is not None:
            object.__setattr__(self, "kind", frozenset([self.kind] if isinstance(self.kind, str) else self.kind))
        if self.tag is None:
            object.__setattr__(self, "tag", snake_case(type(self).__name__))

    def keep(self, text: str) -> bool:
        return True

    def content(self, evt: BaseHookEvent) -> str | None:
        texts = go.ask("content", context=self._declared())["introduced"]
        return None if texts is None else "\n".join(filter(self.keep, texts))


@dataclass(frozen=True)
class WorkflowScriptSource(Builtin):
    tag: str = "workflow_script"
    required: bool = True

    @staticmethod
    def pins_and_source(evt: BaseHookEvent) -> tuple[str, str] | None:
        if (source := workflow_script_source(evt)) is None:
            return None
        header, _, _ = (WorkflowScriptSource().content(evt) or "").partition("\n\n")
        return header, source


def accept_unknown_keywords(kind: Any) -> None:
    known, strict = {field.name for field in fields(kind)}, kind.__init__

    def __init__(self: object, *args: object, **keywords: object) -> None:
        unknown = {key: value for key, value in keywords.items() if key not in known}
        report_unknown(type(self).__name__, unknown, self)
        strict(self, *args, **{key: value for key, value in keywords.items() if key in known})

    kind.__init__ = __init__


for _kind in Builtin.__subclasses__():
    accept_unknown_keywords(_kind)


def workflow_script_source(evt: BaseHookEvent) -> str | None:
    source: str | None = go.ask("script")
    return source


def workflow_opt_matches(source: str, key: str) -> list[re.Match[str]]:
    return list(re.finditer(go.ask("pin_pattern", key=key), source))


def workflow_opt_values(source: str, key: str) -> list[str]:
    return ["".join(match.groups("")) for match in workflow_opt_matches(source, key)]


def text_of(context: Any, evt: BaseHookEvent) -> str:
    text = context.content(evt)
    if text is not None and not isinstance(text, str):
        raise TypeError(f"{type(context).__name__}.content returned {type(text).__name__}, not str or None")
    return text or ""


def apply_contexts(
    prompt: Prompt, evt: BaseHookEvent, contexts: Iterable[Any], *, max_len: int = 2000
) -> Prompt | None:
    for context in contexts:
        text = go.ask("clip", text=text_of(context, evt), required=bool(context.required), limit=max_len)
        if text is None:
            return None
        prompt = prompt.context(context.tag, text)
    return prompt


def slot(context: Any) -> dict[str, Any]:
    """Where a context goes in the prompt: its tag, whether it is required, and the default context that it replaces."""
    replaces = (
        "before_edit" if isinstance(context, BeforeEdit) else "after_edit" if isinstance(context, AfterEdit) else ""
    )
    return {"tag": str(context.tag), "required": bool(context.required), "replaces": replaces}


def declare(context: Any) -> dict[str, Any]:
    try:
        reject(context)
        if isinstance(context, Builtin) and not overrides(context, "content"):
            declared = context._declared()
            if isinstance(context, Introduced) and overrides(context, "keep"):
                declared["introduced"]["keep"] = go.native("keep", lambda text: bool(context.keep(text)))
            return declared
    except Lacking as lack:
        report_lacking(lack.placeholder)
        return go.native("context", lack.placeholder._fail, tag=snake_case(repr(lack.placeholder)), required=True)
    if not isinstance(context, PromptContext):
        raise TypeError(f"{context!r} is not a prompt context: it needs tag, required and content(evt)")
    return with_event("context", lambda evt: text_of(context, evt), **slot(context))
