"""Runs inline tests with the release's own runner, so that each gets the status that `capt-hook test` gives it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from . import events, registry, release, wire
from .account import Hook


class Run:
    def __init__(self, barred: list[int]) -> None:
        self.barred, self.numbers = barred, itertools.count()
        self.endings: list[tuple[int, dict[str, Any]]] = []


class Paced(dict[Any, Any]):
    """Stands in for a hook's tests, to see each begin and end."""

    def __init__(self, run: Run, hook: Hook) -> None:
        super().__init__(registry.tests_of(hook))
        self.run, self.hook = run, hook

    def items(self) -> Iterator[tuple[Any, Any]]:  # type: ignore[override]
        for test in super().items():
            number = next(self.run.numbers)
            if number in self.run.barred:
                continue
            wire.send(test=number)
            events.accounts.clear()
            yield test
            now = events.accounts.get(self.hook.index)
            self.run.endings.append((number, now.ending() if now else {}))


def run_tests(*, barred: list[int] | None) -> dict[int, dict[str, Any]]:
    """Run all tests but those that have brought a process down. They are numbered through all hooks, from 0."""
    run, events.testing = Run(barred or []), True
    for hook in registry.hooks:
        object.__setattr__(hook.entry.spec, "tests", Paced(run, hook))
    results = release.get("testing.helpers:run_inline_tests")()
    return {
        number: {"status": status, "reason": reason, "ending": ending}
        for (number, ending), (_, status, _, reason) in zip(run.endings, results, strict=True)
    }
