"""How a callback ends without an answer, and where in the user's code that was."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from types import FrameType
from typing import NoReturn

Site = tuple[str, int]

LIBRARY = tuple({os.path.join(prefix, "lib", "") for prefix in (sys.prefix, sys.base_prefix)})
LIBRARY += (os.path.join(os.path.dirname(os.__file__), ""),)

notes: list[tuple[str, str]] = []
raised: list[Unknown] = []


class Unknown(BaseException):
    """The replay cannot know the answer. It is no Exception, so that a hook's own handlers let it pass."""

    def __init__(self, reason: str, why: str, *, refused: bool = False) -> None:
        """With `refused`, the guard stopped a side effect, and `why` says which: "it would run `git push`"."""
        super().__init__(why)
        self.reason, self.why, self.refused = reason, why, refused
        raised.append(self)  # a bare `except:` may swallow it, and the answer would still be wrong


def is_users(filename: str) -> bool:
    """Whether a file is the user's, and not the stand-in's or an installed library's."""
    return not filename.startswith(("<", *LIBRARY)) and "site-packages" not in filename


def frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame
        frame = frame.f_back


def site() -> Site | None:
    """The innermost line of the user's code that is running."""
    return next(((f.f_code.co_filename, f.f_lineno) for f in frames() if is_users(f.f_code.co_filename)), None)


def by_user() -> bool:
    """Whether the running call comes from the user's code. A library that is being imported may read any file."""
    for frame in frames():
        if frame.f_code.co_filename.startswith(("<frozen importlib", "<frozen zipimport")):
            return False
        if is_users(frame.f_code.co_filename):
            return True
    return False


def site_of(error: BaseException) -> Site | None:
    """The innermost line of the user's code that an exception passed through."""
    if isinstance(error, SyntaxError) and error.filename and is_users(error.filename):
        return error.filename, error.lineno or 1
    found, traceback = None, error.__traceback__
    while traceback:
        if is_users(filename := traceback.tb_frame.f_code.co_filename):
            found = filename, traceback.tb_lineno or traceback.tb_frame.f_code.co_firstlineno
        traceback = traceback.tb_next
    return found


def at(where: Site | None) -> str:
    """A place as it ends a message, such as " (hooks/a.py:12)"."""
    return f" ({where[0]}:{where[1]})" if where else ""


def unsupported(name: str, fallback: Site | None = None) -> NoReturn:
    """Make the running hook unknown, because it uses a name that hooktui lacks."""
    raise Unknown("unsupported", f"hooktui does not support `{name}`{at(site() or fallback)}")


def note(step: str, detail: str) -> None:
    """Add a line to the running hook's trace."""
    if (step, detail) not in notes and len(notes) < 20:
        notes.append((step, detail))
