"""Signals, which hooktui scores."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..bridge import faults
from ..bridge.declarations import plain, report_unknown
from ..bridge.placeholders import reject

__all__ = ["NlpSignal", "Signal", "Signals"]


class Signal:
    def __init__(self, pattern: str, weight: int = 1, flags: int = 0, **extra: object) -> None:
        re.compile(pattern, flags)
        if weight <= 0:
            raise ValueError("a signal's weight must be positive")
        report_unknown("Signal", extra, self)
        self.pattern, self.weight, self.flags = pattern, weight, flags


class NlpSignal:
    """Needs spaCy, so it may or may not match. Its weight still says whether that could matter."""

    def __init__(self, *clauses: object, weight: int = 1, **more: object) -> None:
        self.weight, self._site = weight, faults.site()


class Signals:
    def __init__(
        self,
        patterns: Sequence[Signal | NlpSignal],
        threshold: int,
        window: int | str = 15,
        scope: str = "window",
        origin: str = "assistant",
        vetoes: Sequence[Signal | NlpSignal] = (),
        **extra: object,
    ) -> None:
        report_unknown("Signals", extra, self)
        self.patterns, self.threshold, self.window = patterns, threshold, window
        self.scope, self.origin, self.vetoes = scope, origin, vetoes


def declare_one(signal: Signal | NlpSignal) -> Any:
    reject(signal)
    if isinstance(signal, NlpSignal):
        why = f"`NlpSignal` needs spaCy{faults.at(signal._site)}"
        return {"$hooktui": "signal", "label": why, "weight": signal.weight}
    return plain({"pattern": signal.pattern, "weight": signal.weight, "flags": signal.flags})


def declare(signals: Signals | Sequence[Signal | NlpSignal] | None) -> Any:
    reject(signals)
    if not isinstance(signals, Signals):
        return [declare_one(signal) for signal in signals] if signals else None
    settings = plain({key: getattr(signals, key) for key in ("threshold", "window", "scope", "origin")})
    return {**settings, "patterns": declare(signals.patterns), "vetoes": declare(signals.vetoes)}
