"""The event, or the inline test, that callbacks are being run for."""

from __future__ import annotations

import os
from typing import Any, Protocol


class InlineTest(Protocol):
    """What the lower layers need of a test's `Input(...)`."""

    given: dict[str, Any]

    def set_up(self) -> None: ...
    def check_system_message(self, message: str | None) -> None: ...


header: dict[str, Any] = {}
"""The facts that Go sends with each event, such as its name, tool and file. It is empty while files load."""

inputs: list[InlineTest] = []
"""The input of every inline test, by the test's number."""

stateful = False
"""Whether any hook has used the session's state."""


def test() -> InlineTest | None:
    """The input of the inline test that is running, or None at a real event."""
    return inputs[header["test"]] if "test" in header else None


def arrive(at: dict[str, Any]) -> None:
    """Move on to the event that has this header."""
    global header
    header = at
    if root := at["root"]:
        os.environ["CLAUDE_PROJECT_DIR"] = root
    if given := test():
        given.set_up()
