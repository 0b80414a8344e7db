"""The base classes of users' state and settings."""

from __future__ import annotations

from collections import deque
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Annotated, Any, Self

from ..bridge import faults
from .models import AfterValidator, BaseModel, Field
from .store import SessionSlot, SessionStore

# The settings that upstream reads for itself.
_OWN_SETTINGS = frozenset({"planning_agents", "waiting_tools", "state_dir", "log_dir"})


class Stored:
    """A model that loads and saves itself."""

    @classmethod
    def _slot(cls, evt: Any) -> SessionSlot[Self]:
        store: SessionStore = evt.ctx.session
        return store[cls]

    @classmethod
    def load(cls, evt: object) -> Self:
        return cls._slot(evt)._load()

    def save(self, evt: object) -> None:
        self._slot(evt).set(self)

    @classmethod
    def reset(cls, evt: object) -> None:
        cls._slot(evt).delete()

    @classmethod
    def mutate(cls, evt: object) -> AbstractContextManager[Self]:
        return cls._slot(evt).mutate()


class WorkflowState(Stored, BaseModel):
    pass


class DurableState(Stored, BaseModel):
    """Upstream keeps this from one session to the next. A replay has one session and one project."""

    def __init_subclass__(cls, scope: str = "project", **options: Any) -> None:
        super().__init_subclass__(**options)

    @classmethod
    def _slot(cls, evt: Any) -> SessionSlot[Self]:
        faults.note("state", f"{cls.__name__} starts empty: what other sessions stored is not known")
        store: SessionStore = evt.ctx.session
        return store._durable(cls)


class Deque:
    """Deque[256] and Deque[int, 256] annotate a field as a bounded deque that is empty at first."""

    def __class_getitem__(cls, params: Any) -> Any:
        item, bound = params if isinstance(params, tuple) else (str, params)
        bounded = AfterValidator(lambda items: deque(items, bound))
        return Annotated[deque[item], bounded, Field(default_factory=lambda: deque((), bound))]  # type: ignore[valid-type]


class HooksSettings(BaseModel):
    """Settings have their defaults, since a transcript does not hold the session's environment."""

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in _OWN_SETTINGS:
                faults.unsupported(f"HooksSettings.{name}")
            return super().__getattr__(name)
