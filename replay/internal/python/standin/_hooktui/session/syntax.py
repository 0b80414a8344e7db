"""An edit's two texts as syntax trees. Go parses and searches."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..bridge.go import ask
from ..bridge.strict import Strict, no_options

__all__ = ["COMMENT_TYPES", "LANG_GLOBS", "Edit", "Match", "SyntaxNode", "lang_for_path"]

COMMENT_TYPES: frozenset[str]
LANG_GLOBS: dict[str, tuple[str, ...]]


@cache
def _tables() -> dict[str, object]:
    tables = ask("syntax.tables")
    globs = {lang: tuple(globs) for lang, globs in tables["globs"].items()}
    return {"COMMENT_TYPES": frozenset(tables["comments"]), "LANG_GLOBS": globs}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(name)
    return _tables()[name]


def lang_for_path(path: str | os.PathLike[str]) -> str | None:
    lang: str | None = ask("syntax.lang", path=os.fspath(path))
    return lang


@dataclass(frozen=True)
class Match(Strict):
    """A construct, with its lines counted from 1."""

    line: int
    end_line: int
    text: str


@dataclass(frozen=True)
class Pos(Strict):
    """A place, counted from 0 in code points."""

    line: int
    column: int
    index: int


class Range(NamedTuple):
    start: Pos
    end: Pos


class _Tree:
    """Go's rows, parents first: kind, named, parent, then line, column and index of the start and of the end."""

    def __init__(self, text: str, lang: str) -> None:
        self.text, self.lang = text, lang
        self.rows: list[list[Any]] = ask("syntax.tree", text=text, lang=lang)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.rows]
        for place in range(1, len(self.rows)):
            children[self.rows[place][2]].append(place)
        return children


@dataclass(frozen=True, repr=False)
class SgNode(Strict):
    """The part of ast-grep's node that reads a tree."""

    _tree: _Tree
    _place: int

    @property
    def _row(self) -> list[Any]:
        return self._tree.rows[self._place]

    def kind(self) -> str:
        return str(self._row[0])

    def is_named(self) -> bool:
        return bool(self._row[1])

    def is_leaf(self) -> bool:
        return not self._tree.children[self._place]

    def text(self) -> str:
        return self._tree.text[self._row[5] : self._row[8]]

    def range(self) -> Range:
        return Range(Pos(*self._row[3:6]), Pos(*self._row[6:9]))

    def parent(self) -> SgNode | None:
        return SgNode(self._tree, self._row[2]) if self._place else None

    def children(self) -> list[SgNode]:
        return [SgNode(self._tree, place) for place in self._tree.children[self._place]]

    def find_all(self, config: object = None, **rule: Any) -> list[SgNode]:
        """The nodes, this one among them, that have the `kind` and match the `pattern`."""
        kind, pattern = rule.pop("kind", None), rule.pop("pattern", None)
        no_options("find", rule if config is None and (kind or pattern or rule) else {"config": config})
        tree, nodes = self._tree, [self, *(node.raw for node in SyntaxNode(self).descendants())]
        if pattern:
            places = set(ask("syntax.find", text=tree.text, lang=tree.lang, pattern=pattern))
            nodes = [node for node in nodes if node._place in places]
        return [node for node in nodes if not kind or node.is_named() and node.kind() == kind]

    def find(self, config: object = None, **rule: Any) -> SgNode | None:
        return next(iter(self.find_all(config, **rule)), None)


@dataclass(frozen=True)
class SyntaxNode(Strict):
    raw: SgNode

    @property
    def kind(self) -> str:
        return self.raw.kind()

    @property
    def text(self) -> str:
        return self.raw.text()

    def descendants(self) -> Iterator[SyntaxNode]:
        tree, top = self.raw._tree, self.raw._place
        for place in range(top + 1, len(tree.rows)):
            if tree.rows[place][2] < top:
                return
            yield SyntaxNode(SgNode(tree, place))


@dataclass(frozen=True)
class Edit(Strict):
    old_text: str
    new_text: str
    lang: str

    @cached_property
    def old(self) -> SyntaxNode:
        return SyntaxNode(SgNode(_Tree(self.old_text, self.lang), 0))

    @cached_property
    def new(self) -> SyntaxNode:
        return SyntaxNode(SgNode(_Tree(self.new_text, self.lang), 0))

    def matches(self, pattern: str) -> bool:
        return bool(self._ask("syntax.matches", pattern))

    def introduced(self, pattern: str) -> list[Match]:
        return [Match(*found) for found in self._ask("syntax.introduced", pattern)]

    def _ask(self, question: str, pattern: str) -> Any:
        return ask(question, old=self.old_text, new=self.new_text, lang=self.lang, pattern=pattern)
