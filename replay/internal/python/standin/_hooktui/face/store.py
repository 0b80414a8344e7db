"""What hooks remember from one event to the next. It all stays in memory."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from ..bridge import faults
from ..bridge.strict import Strict

M = TypeVar("M")

# A stored model is a private copy that is never changed, and seen keys are only added. So a snapshot is cheap.
_models: dict[tuple[str, str], Any] = {}
_seen: dict[tuple[str, str], None] = {}
_tracked: list[type] = []

SEEN = "the keys of once() and unseen()"
_doubted: set[str] = set()
"""The names of the models, and SEEN, that a hook which ended as unknown may have written."""


def doubt(names: Iterable[str]) -> None:
    _doubted.update(names)


def _require_known(name: str) -> None:
    if name in _doubted:
        why = f"a hook that was unknown may have changed the state that it reads: {name}"
        raise faults.Unknown("missing_input", why + faults.at(faults.site()))


class SessionSlot(Strict, Generic[M]):
    """The stored value of one model. Models of the same name share it, as they share a file upstream."""

    def __init__(self, scope: str, model: type[M]) -> None:
        self._key, self._model = (scope, model.__name__), model

    def get(self, default: M | None = None) -> M | None:
        _require_known(self._model.__name__)
        if self._key not in _models:
            return default
        stored = copy.deepcopy(_models[self._key])
        try:
            return stored if type(stored) is self._model else self._model(**dict(stored))
        except ValueError:
            return default

    def set(self, obj: M) -> None:
        _models[self._key] = copy.deepcopy(obj)
        _doubted.discard(self._model.__name__)

    def delete(self) -> None:
        _models.pop(self._key, None)
        _doubted.discard(self._model.__name__)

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
        if first:
            _require_known(SEEN)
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


def reset() -> None:
    """Forget all state, as each inline test does when it starts."""
    _models.clear()
    _seen.clear()
    _doubted.clear()


@contextmanager
def dry_run(*, doubtful: bool) -> Iterator[None]:
    """Undo whatever the block stores, so that a second look at an event does not count twice.

    With `doubtful`, the live hook may have run the block, so what it stored is no longer known.
    """
    global _models, _doubted
    models, seen, doubted = dict(_models), len(_seen), set(_doubted)
    try:
        yield
    finally:
        if doubtful:
            doubted |= _doubted | {key[1] for key in (*models, *_models) if models.get(key) is not _models.get(key)}
            doubted |= {SEEN} if len(_seen) > seen else set()
        _models, _doubted = models, doubted
        while len(_seen) > seen:
            _seen.popitem()
