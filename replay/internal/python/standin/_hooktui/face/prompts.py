"""Prompts and excerpts. These hold their parts, and hooktui renders them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass

from ..bridge import faults, go

__all__ = ["Excerpts", "Prompt", "PromptMessage", "excerpt_around"]


@dataclass(frozen=True)
class Prompt:
    _steps: tuple[tuple[str, ...], ...] = ()

    def _then(self, *step: str) -> Prompt:
        return Prompt((*self._steps, step))

    def system(self, text: str) -> Prompt:
        return self._then("system", text)

    def context(self, tag: str, content: str | None) -> Prompt:
        return self._then("context", content or "", tag)

    def ask(self, text: str) -> Prompt:
        return self._then("ask", text)

    @classmethod
    def from_template(cls, text: str, /, **variables: object) -> Prompt:
        return cls((("template", text, *(str(part) for pair in variables.items() for part in pair)),))._checked()

    def _checked(self) -> Prompt:
        try:
            str(self)
        except ValueError as error:
            raise KeyError(str(error)) from None
        return self

    @classmethod
    def load(cls, name: str, *, base: str | os.PathLike[str] | None = None, **variables: object) -> Prompt:
        caller, _ = faults.site() or ("", 0)
        path = os.path.join(base or os.path.join(os.path.dirname(caller), "prompts"), f"{name}.md")
        with open(path, encoding="utf-8") as file:
            go.ask("depends", file=os.path.abspath(path))
            return cls.from_template(file.read(), **variables)

    def __str__(self) -> str:
        return str(go.ask("render", steps=self._steps))


PromptMessage = Prompt


@dataclass(frozen=True)
class Excerpts:
    excerpts: tuple[str, ...]
    quoted: int
    dropped: int

    @property
    def capped(self) -> bool:
        return self.dropped > 0

    def block(self, noun: str, *, indent: str = "  ", empty: str = "(none)") -> str:
        return str(go.ask("excerpt_block", **vars(self), noun=noun, indent=indent, empty=empty))


def excerpt_around(
    text: str,
    spans: Sequence[tuple[int, int]],
    *,
    before: int = 160,
    after: int = 60,
    whole_line_at: int = 200,
    budget: int = 2000,
) -> Excerpts:
    found = go.ask("excerpt", text=text, spans=list(spans), limits=[before, after, whole_line_at, budget])
    return Excerpts(tuple(found["Excerpts"] or ()), found["Quoted"], found["Dropped"])
