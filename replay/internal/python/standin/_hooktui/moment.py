"""The event that callbacks are being run for."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .events import BaseHookEvent
    from .testing import Input

header: dict[str, Any] = {}
"""What hooktui says of the event up front. Empty while files load."""

inputs: list[Input] = []
"""The input of every inline test, by its number."""

stateful = False
"""Whether any hook has used the session's state."""

_event: BaseHookEvent | None = None


def event() -> BaseHookEvent:
    from .events import make_event

    global _event
    if _event is None:
        _event = make_event(header)
    return _event


def test() -> Input | None:
    """The input of the inline test that is running."""
    return inputs[header["test"]] if "test" in header else None


def arrive(at: dict[str, Any]) -> None:
    global header, _event
    header, _event = at, None
    if root := at["root"]:
        os.environ["CLAUDE_PROJECT_DIR"] = root
    if given := test():
        given.set_up()


@contextlib.contextmanager
def dry_run() -> Iterator[None]:
    """Leave the state as it was."""
    state = sys.modules.get("_hooktui.state")
    saved = state.snapshot() if state else None
    try:
        yield
    finally:
        if state:
            state.restore(saved)
        elif first_used := sys.modules.get("_hooktui.state"):
            first_used.reset()
