"""Filters over the tool calls of a window."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..bridge.go import ask
from ..bridge.strict import Strict
from .calls import ToolCall, tool_name_matches
from .files import FileRef
from .lines import ToolResultBlock
from .mirror import Mirror, Rule, Use


def by_summary(key: Hashable, test: Callable[[Use], object]) -> Rule:
    """A rule that needs no call decoded."""
    return Rule(key, lambda mirror, uses: [use for use in uses if test(mirror.uses[use])])


def by_name(spec: str) -> Rule:
    return by_summary(("named", spec), lambda use: tool_name_matches(use.name, spec))


def by_call(key: Hashable, test: Callable[[Any], object]) -> Rule:
    def keep(mirror: Mirror, uses: Sequence[int]) -> list[int]:
        return [use for use, call in zip(uses, mirror.calls(uses), strict=True) if test(call)]

    return Rule(key, keep)


def by_path(globs: tuple[str, ...], prefixes: tuple[str, ...]) -> Rule:
    def keep(mirror: Mirror, uses: Sequence[int]) -> list[int]:
        paths = list({mirror.uses[use].path for use in uses} - {""})
        answers = ask("paths.match", paths=paths, globs=globs, prefixes=prefixes) if paths else []
        wanted = {path for path, answer in zip(paths, answers, strict=True) if answer}
        return [use for use in uses if mirror.uses[use].path in wanted]

    return Rule(("path", globs, prefixes), keep)


def _fits(value: object, wanted: object) -> object:
    if isinstance(wanted, re.Pattern):
        return wanted.search(str(value))
    return wanted(value) if callable(wanted) else wanted == value


@dataclass(frozen=True, repr=False, slots=True)
class ToolUse(Strict):
    """A call, and its result as far as the transcript had come."""

    _mirror: Mirror
    _use: int
    _cut: int

    @property
    def call(self) -> ToolCall:
        return self._mirror.calls((self._use,))[0]

    @property
    def result(self) -> ToolResultBlock | None:
        if (answer := self._mirror.answer(self._use, self._cut)) is None:
            return None
        return ToolResultBlock(self._mirror, answer.line, self._mirror.uses[self._use].id, answer.errored)

    @property
    def turn_index(self) -> int:
        prompts = self._mirror.prompts
        return bisect_right(prompts, self._mirror.use_lines[self._use]) - (prompts[:1] == [0])

    def __repr__(self) -> str:
        return f"ToolUse({self.call!r})"


@dataclass(frozen=True, repr=False, slots=True)
class ToolCallQuery(Strict):
    """Calls that failed are hidden unless asked for."""

    _absent = frozenset({"list"})

    _mirror: Mirror
    _cut: int
    _pool: range | list[int]  # a list once a function of the user's has chosen, whose answers cannot be kept
    _rules: tuple[Rule, ...] = ()
    _failed: bool | None = False  # None shows both kinds

    def _view(self, failed: bool | None) -> tuple[Sequence[int], range]:
        """A list of calls, and the places in it of those that this query gives. Nothing is copied where possible."""
        mirror, pool = self._mirror, self._pool
        if isinstance(pool, range):
            kept = mirror.select(self._rules, pool.start, pool.stop)
            exact = failed is None or self._cut == len(mirror.types)
            uses = kept.by_failure[failed] if exact and failed is not None else kept.every
            places = range(bisect_left(uses, pool.start), bisect_left(uses, pool.stop))
            if exact:
                return uses, places
            pool = uses[places.start : places.stop]
        if failed is not None:
            pool = [use for use in pool if mirror.failed(use, self._cut) == failed]
        return pool, range(len(pool))

    def _uses(self, failed: bool | None) -> Sequence[int]:
        uses, places = self._view(failed)
        return uses[places.start : places.stop]

    def _end(self, index: int) -> ToolUse | None:
        uses, places = self._view(self._failed)
        return ToolUse(self._mirror, uses[places[index]], self._cut) if places else None

    def _narrow(self, rule: Rule) -> ToolCallQuery:
        if rule.key is not None and isinstance(self._pool, range):
            return ToolCallQuery(self._mirror, self._cut, self._pool, (*self._rules, rule), self._failed)
        return replace(self, _pool=rule.keep(self._mirror, self._uses(self._failed or None)), _rules=())

    def named(self, spec: str) -> ToolCallQuery:
        return self._narrow(by_name(spec))

    def touching(self, *globs: str) -> ToolCallQuery:
        return self._narrow(by_path(globs, ()))

    def under(self, *prefixes: str) -> ToolCallQuery:
        return self._narrow(by_path((), prefixes))

    def where(self, predicate: Callable[[ToolUse], object]) -> ToolCallQuery:
        cut = self._cut
        return self._narrow(Rule(None, lambda mirror, uses: [u for u in uses if predicate(ToolUse(mirror, u, cut))]))

    def where_input(self, /, **rules: object) -> ToolCallQuery:
        def test(call: ToolCall) -> bool:
            return all(key in call.raw and _fits(call.raw[key], wanted) for key, wanted in rules.items())

        fixed = all(isinstance(wanted, re.Pattern | str | int | float | None) for wanted in rules.values())
        return self._narrow(by_call(("input", *rules.items()) if fixed else None, test))

    def in_turns(self, *indices: int) -> ToolCallQuery:
        return self.where(lambda use: use.turn_index in indices)

    def failed(self) -> ToolCallQuery:
        return replace(self, _failed=True)

    @property
    def with_errors(self) -> ToolCallQuery:
        return self if self._failed else replace(self, _failed=None)

    @property
    def items(self) -> tuple[ToolUse, ...]:
        return tuple(self)

    def count(self) -> int:
        return len(self._view(self._failed)[1])

    def any(self) -> bool:
        return self.count() > 0

    def first(self) -> ToolUse | None:
        return self._end(0)

    def last(self) -> ToolUse | None:
        return self._end(-1)

    def files(self) -> tuple[FileRef, ...]:
        return tuple(FileRef(path) for use in self._uses(self._failed) if (path := self._mirror.uses[use].path))

    def __iter__(self) -> Iterator[ToolUse]:
        return (ToolUse(self._mirror, use, self._cut) for use in self._uses(self._failed))

    def __len__(self) -> int:
        return self.count()
