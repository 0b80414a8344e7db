"""What hooks remember from one event to the next. It all stays in memory."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .strict import Strict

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

M = TypeVar("M")

# A stored model is a private copy that is never changed, and seen keys are only added. So a snapshot is cheap.
_models: dict[tuple[str, str], Any] = {}
_seen: dict[tuple[str, str], None] = {}
_tracked: list[type] = []


def __getattr__(name: str) -> object:
    """Import the classes that need pydantic only for the files that name them."""
    if name not in __all__:
        raise AttributeError(name)
    from . import stateful

    return getattr(stateful, name)


class SessionSlot(Strict, Generic[M]):
    """The stored value of one model. Models of the same name share it, as they share a file upstream."""

    def __init__(self, scope: str, model: type[M]) -> None:
        self._key, self._model = (scope, model.__name__), model

    def get(self, default: M | None = None) -> M | None:
        if self._key not in _models:
            return default
        stored = copy.deepcopy(_models[self._key])
        try:
            return stored if type(stored) is self._model else self._model(**dict(stored))
        except ValueError:
            return default

    def set(self, obj: M) -> None:
        _models[self._key] = copy.deepcopy(obj)

    def delete(self) -> None:
        _models.pop(self._key, None)

    def _load(self) -> M:
        stored = self.get()
        return self._model() if stored is None else stored

    @contextmanager
    def mutate(self, *, timeout: float = -1) -> Iterator[M]:
        """Store the value when the block ends without an exception. No lock is needed, so none times out."""
        value = self._load()
        yield value
        self.set(value)


class SessionStore(Strict):
    def __getitem__(self, model: type[M]) -> SessionSlot[M]:
        return SessionSlot("session", model)

    def _durable(self, model: type[M]) -> SessionSlot[M]:
        return SessionSlot("durable", model)

    def load(self, model: type[M]) -> M:
        return self[model]._load()

    def once(self, key: str, *, scope: str | None = None) -> bool:
        entry = (scope or "", key)
        first = entry not in _seen
        _seen[entry] = None
        return first

    def unseen(self, keys: Iterable[str], *, scope: str | None = None) -> list[str]:
        return [key for key in list(keys) if self.once(key, scope=scope)]

    @staticmethod
    def tracked_models() -> tuple[type, ...]:
        return tuple(_tracked)


def session_state(model: type[M]) -> type[M]:
    _tracked.append(model)
    return model


def workflow_state(name: str) -> Callable[[type[M]], type[M]]:
    """Older releases put this on any model, so it supplies the methods of a WorkflowState."""

    def decorate(model: type[M]) -> type[M]:
        from .stateful import Stored

        for method in ("_slot", "load", "save", "reset", "mutate"):
            if not any(method in vars(base) for base in model.__mro__):
                type.__setattr__(model, method, vars(Stored)[method])
        return session_state(model)

    return decorate


def store() -> SessionStore:
    return SessionStore()


def reset() -> None:
    restore(({}, {}, 0))


def snapshot() -> object:
    return dict(_models), _seen, len(_seen)


def restore(earlier: Any) -> None:
    """Undo what was stored since a snapshot."""
    global _models, _seen
    models, _seen, size = earlier
    _models = dict(models)
    while len(_seen) > size:
        _seen.popitem()
