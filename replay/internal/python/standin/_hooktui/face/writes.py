"""Finds the state that a callback may write, from the names in its code and in the user's code that those lead to."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from types import CodeType, FunctionType, MethodType, ModuleType

from ..bridge import faults
from ..bridge.placeholders import Placeholder
from .store import SEEN

WRITERS = frozenset({"delete", "mutate", "reset", "save", "set"})


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def leads_to(value: object, names: set[str]) -> list[object]:
    """What code that holds the value, and uses those names, can get from it."""
    if issubclass(type(value), Placeholder):  # to touch one makes the hook unknown
        return []
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, FunctionType):
        held = [*(value.__defaults__ or ()), *(cell.cell_contents for cell in value.__closure__ or ())]
        if not faults.is_users(value.__code__.co_filename):
            return held
        names.update(own := set(names_in(value.__code__)))
        return [*held, *(value.__globals__[name] for name in own if name in value.__globals__)]
    if isinstance(value, classmethod | staticmethod):
        return [value.__func__]
    if isinstance(value, ModuleType) and not faults.is_users(vars(value).get("__file__") or "<built in>"):
        return []
    owners = value.__mro__ if isinstance(value, type) else [value, type(value)]
    members = [getattr(owner, "__dict__", {}) for owner in owners]
    return [*owners, *(member[name] for member in members for name in names if name in member)]


@cache
def written_by(callback: object) -> frozenset[str]:
    """The names of the models that the callback may write, and SEEN if it may use once() or unseen()."""
    names: set[str] = set()
    reached, size = {id(callback): callback}, (0, 0)
    while size != (size := (len(reached), len(names))):
        reached |= {id(found): found for value in list(reached.values()) for found in leads_to(value, names)}
    models = {value.__name__ for value in reached.values() if isinstance(value, type)} if names & WRITERS else set()
    return frozenset(models | ({SEEN} if names & {"once", "unseen"} else set()))
