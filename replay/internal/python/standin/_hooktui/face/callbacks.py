"""Registers the user's functions that take `evt`, so that Go can call them by number."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..bridge import faults, go


def with_event(kind: str, function: Callable[[Any], object], **details: Any) -> dict[str, Any]:
    """Declare a callback that calls the function with the current event."""

    def callback(argument: object) -> object:
        from . import events  # not at start-up: hooks without callbacks never need it

        cut_short = argument == "forgone"
        try:
            return None if cut_short else function(events.current())
        except BaseException as error:
            cut_short = not isinstance(error, Exception | SystemExit)  # such as by the clock
            raise
        finally:
            if cut_short or faults.raised:
                from . import store, writes

                store.doubt(writes.written_by(function))

    return go.native(kind, callback, **details)


def predicate(test: Callable[[Any], object], name: str) -> dict[str, Any]:
    """Declare a condition that Python decides, such as `when=lambda evt: ...`. The trace shows it by that name."""
    return with_event("condition", lambda evt: bool(test(evt)), label=name)
