"""The names of captain_hook.state, gathered from `store` and `stateful`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .store import M, SessionSlot, SessionStore, session_state

if TYPE_CHECKING:
    from .stateful import Deque, DurableState, HooksSettings, WorkflowState

__all__ = [
    "Deque",
    "DurableState",
    "HooksSettings",
    "SessionSlot",
    "SessionStore",
    "WorkflowState",
    "session_state",
    "workflow_state",
]


def __getattr__(name: str) -> object:
    """Import the classes that need pydantic only for the files that name them."""
    if name not in __all__:
        raise AttributeError(name)
    from . import stateful

    return getattr(stateful, name)


def workflow_state(name: str) -> Callable[[type[M]], type[M]]:
    """Older releases put this on any model, so it supplies the methods of a WorkflowState."""

    def decorate(model: type[M]) -> type[M]:
        from .stateful import Stored

        for method in ("_slot", "load", "save", "reset", "mutate"):
            if not any(method in vars(base) for base in model.__mro__):
                type.__setattr__(model, method, vars(Stored)[method])
        return session_state(model)

    return decorate
