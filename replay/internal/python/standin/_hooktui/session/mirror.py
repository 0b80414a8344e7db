"""Python's copy of a transcript's index. It grows as events come, and fetches a call or a line when it is read."""

from __future__ import annotations

import sys
from bisect import bisect_left, insort
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from ..bridge.go import ask
from .calls import ToolCall, build_call

_KEPT_SELECTIONS = 1024
_LINES_AT_ONCE = 32


class Use(NamedTuple):
    """One tool call in the index. Its input is fetched only when a hook reads it."""

    line: int
    id: str
    name: str
    kind: str
    path: str
    edits: bool


class Answer(NamedTuple):
    """One result of a tool call."""

    line: int
    errored: bool


class Rule(NamedTuple):
    """A filter of calls. Its key names it, so that its answers can be kept from one event to the next."""

    key: Hashable
    keep: Callable[[Mirror, Sequence[int]], list[int]]


class Selection:
    """The calls from start up to stop that pass some rules, and among them those that went well and that failed."""

    def __init__(self, start: int, flips: int) -> None:
        self.start = self.stop = start
        self.flips = flips  # how many entries of Mirror._flips have been applied
        self.every: list[int] = []
        self.by_failure: tuple[list[int], list[int]] = ([], [])

    def refile(self, use: int, failed: bool) -> None:
        """Move a call between the failed and the successful ones, after a later result has changed which it is."""
        wrong = self.by_failure[not failed]
        place = bisect_left(wrong, use)
        if wrong[place : place + 1] == [use]:
            insort(self.by_failure[failed], wrong.pop(place))


class Mirror:
    """The index of one transcript file. Lines and calls are known by their positions, counted from 0."""

    def __init__(self, shelf: int, file: int) -> None:
        self._address = {"shelf": shelf, "file": file}
        self.path: str | None = None
        self.types: list[str] = []
        self.prompts: list[int] = []
        self.replies: list[int] = []  # the assistant's lines
        self.uses: list[Use] = []
        self.use_lines: list[int] = []
        self._uses_by_id: dict[str, list[int]] = {}
        self._answers: dict[str, list[Answer]] = {}
        self._flips: list[int] = []  # calls whose failure may have changed, in the order in which Go reported them
        self._calls: dict[int, ToolCall] = {}
        self._lines: dict[int, dict[str, Any]] = {}
        self._selections: dict[Hashable, Selection] = {}
        self._searches: dict[Hashable, tuple[int, list[int]]] = {}

    def ask(self, question: str, **args: Any) -> Any:
        return ask(f"transcript.{question}", **self._address, **args)

    def reach(self, size: int) -> None:
        """Fetch from Go whatever the index lacks of the first `size` lines."""
        start = len(self.types)
        if size <= start:
            return
        self.path, types, prompts, uses, answers = self.ask("index", start=start, stop=size)
        self.types += map(sys.intern, types)
        self.prompts += prompts
        self.replies += (line for line, kind in enumerate(types, start) if kind == "assistant")
        self._flips += range(bisect_left(self.use_lines, start - 1), len(self.uses))
        for use in map(Use._make, uses):
            self._uses_by_id.setdefault(use.id, []).append(len(self.uses))
            self.uses.append(use)
            self.use_lines.append(use.line)
        for line, call_id, errored in answers:
            if call_id:
                history = self._answers.setdefault(call_id, [])
                if errored != (history[-1].errored if history else False):
                    self._flips += self._uses_by_id.get(call_id, ())
                history.append(Answer(line, errored))

    def answer(self, use: int, cut: int) -> Answer | None:
        """The last result of a call before the cut. A call on the last line has none yet."""
        history = self._answers.get(self.uses[use].id, ())
        place = bisect_left(history, (cut,))
        return history[place - 1] if place and self.use_lines[use] + 1 < cut else None

    def failed(self, use: int, cut: int) -> bool:
        answer = self.answer(use, cut)
        return answer is not None and answer.errored

    def calls(self, uses: Sequence[int]) -> list[ToolCall]:
        if lacking := [use for use in uses if use not in self._calls]:
            self._calls.update(zip(lacking, map(build_call, self.ask("calls", at=lacking)), strict=True))
        return [self._calls[use] for use in uses]

    def lines(self, places: Sequence[int]) -> list[dict[str, Any]]:
        """What lines say, without the inputs and results of their calls."""
        if lacking := [place for place in places if place not in self._lines]:
            self._lines.update(zip(lacking, self.ask("lines", at=lacking), strict=True))
        return [self._lines[place] for place in places]

    def line(self, place: int) -> dict[str, Any]:
        """One line. Its neighbours are fetched with it, since hooks walk through them."""
        if place not in self._lines:
            start = place - place % _LINES_AT_ONCE
            self.lines(range(start, min(start + _LINES_AT_ONCE, len(self.types))))
        return self._lines[place]

    def select(self, rules: Sequence[Rule], start: int, stop: int) -> Selection:
        """A selection that covers the calls from start up to stop. Each call is tested once while windows advance."""
        key = (start == 0, *(rule.key for rule in rules))
        kept = self._selections.pop(key, None)
        if kept is None or not kept.start <= start <= kept.stop:
            kept = Selection(start, len(self._flips))
        size = len(self.types)
        for use in self._flips[kept.flips :]:
            kept.refile(use, self.failed(use, size))
        kept.flips = len(self._flips)
        if kept.stop < stop:
            fresh: Sequence[int] = range(kept.stop, stop)
            for rule in rules:
                fresh = fresh and rule.keep(self, fresh)
            for use in fresh:
                kept.every.append(use)
                kept.by_failure[self.failed(use, size)].append(use)
            kept.stop = stop
        if len(self._selections) >= _KEPT_SELECTIONS:
            del self._selections[next(iter(self._selections))]
        self._selections[key] = kept
        return kept

    def search(self, key: Hashable, start: int, stop: int, find: Callable[[int, int], Iterable[int]]) -> int | None:
        """The last line from start up to stop that `find` gives, or None. Answers are kept under the key, so `find`
        sees each line once.
        """
        done, found = self._searches.get(key, (0, []))
        if done < stop:
            found += list(find(done, stop))
            self._searches[key] = (stop, found)
        place = bisect_left(found, stop)
        return found[place - 1] if place and found[place - 1] >= start else None


_mirrors: dict[int, dict[int, Mirror]] = {}


def cuts(subagents: bool) -> list[tuple[Mirror, int]]:
    """The event's transcript, or each of its subagents', with the number of lines that it has now."""
    shelf, files = ask("transcript.cuts", subagents=subagents)
    if shelf not in _mirrors:
        _mirrors.clear()
    mirrors = _mirrors.setdefault(shelf, {})
    for file, size in files:
        if file not in mirrors:
            mirrors[file] = Mirror(shelf, file)
        mirrors[file].reach(size)
    return [(mirrors[file], size) for file, size in files]
