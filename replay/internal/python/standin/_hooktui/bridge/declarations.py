"""Turns what a hook file declares into the plain data that hooktui builds hooks from."""

from __future__ import annotations

import enum
import os
import re
from collections.abc import Mapping
from typing import Any

from . import faults, go, moment
from .placeholders import Keyword, Lacking, Placeholder, given_keywords, reject

INLINE_FLAGS = {re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x", re.ASCII: "a"}


def plain(value: Any) -> Any:
    """The value as JSON would hold it. Raises Lacking for what JSON cannot."""
    reject(value)
    match value:
        case enum.Enum():
            return plain(value.value)
        case None | bool() | int() | float() | str():
            return value
        case re.Pattern():
            flags = "".join(letter for flag, letter in INLINE_FLAGS.items() if value.flags & flag)
            return f"(?{flags}){value.pattern}" if flags else value.pattern
        case os.PathLike():
            return os.fspath(value)
        case Mapping():
            return {str(key): plain(item) for key, item in value.items()}
        case set() | frozenset():
            return sorted(map(plain, value))
        case list() | tuple():
            return [plain(item) for item in value]
    raise Lacking(Placeholder(f"{type(value).__name__} as an argument"))


def report_unknown(owner: str, keywords: Mapping[str, object], holder: object = None) -> None:
    """Tell Go of keywords that the stand-in lacks. They are no error, since a later release may have them, but `reject`
    refuses the holder from then on.
    """
    if keywords and holder is not None:
        given_keywords[id(holder)] = holder, Keyword(f"{owner}({next(iter(keywords))}=)")
    if keywords and not moment.header:
        file, line = faults.site() or ("", 0)
        go.ask("ignored", owner=owner, keywords=list(keywords), file=file, line=line)


def report_lacking(placeholder: Placeholder) -> None:
    """Tell Go that the hook being declared needs a name that hooktui lacks. A keyword has been reported."""
    if not moment.header and not isinstance(placeholder, Keyword):
        file, line = faults.site() or ("", 0)
        go.ask("ignored", lacking=repr(placeholder), file=file, line=line)


def label(callback: object) -> str:
    """The name of a callback in the trace, such as "is_risky" or "lambda, line 12"."""
    name = getattr(callback, "__name__", type(callback).__name__)
    code = getattr(callback, "__code__", None)
    return f"lambda, line {code.co_firstlineno}" if code and name == "<lambda>" else name


def overrides(instance: object, method: str) -> bool:
    """Whether the user's class, and not one of ours, defines the method."""
    owner = next((kind for kind in type(instance).__mro__ if method in vars(kind)), None)
    return owner is None or not owner.__module__.startswith("_hooktui.")
