"""Claude Code's task store, rebuilt from the transcript."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..bridge import faults, moment
from ..bridge.go import ask
from ..bridge.strict import Strict

__all__ = ["Task", "Tasks"]


@dataclass(frozen=True, kw_only=True)
class Task(Strict):
    id: str = ""
    subject: str = ""
    status: str = "pending"
    description: str = ""
    owner: str | None = None
    blocked_by: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()

    @classmethod
    def from_raw(cls, raw: Mapping[str, Any]) -> Task:
        texts = {key: str(raw[key]) for key in ("id", "subject", "status", "description", "owner") if raw.get(key)}
        return cls(blocked_by=tuple(raw.get("blockedBy") or ()), blocks=tuple(raw.get("blocks") or ()), **texts)

    @property
    def is_open(self) -> bool:
        return self.status in ("pending", "in_progress")


class Tasks(tuple[Task, ...], Strict):
    @property
    def tasks(self) -> tuple[Task, ...]:
        return tuple(self)

    def get(self, task_id: str) -> Task | None:
        return {task.id: task for task in self}.get(task_id)

    def with_status(self, *statuses: str) -> tuple[Task, ...]:
        return tuple(task for task in self if task.status in statuses)

    pending = property(lambda self: self.with_status("pending"))
    in_progress = property(lambda self: self.with_status("in_progress"))
    completed = property(lambda self: self.with_status("completed"))

    @property
    def open(self) -> tuple[Task, ...]:
        return tuple(task for task in self if task.is_open)

    @property
    def all_completed(self) -> bool:
        return len(self.open) == 0


def given(entries: Iterable[Task | Mapping[str, Any]]) -> Tasks:
    """The store that holds these entries, such as an inline test's."""
    return Tasks(entry if isinstance(entry, Task) else Task.from_raw(entry) for entry in entries)


def current() -> Tasks:
    if test := moment.test():
        return given(test.given.get("tasks", ()))
    store = given(ask("tasks"))
    faults.note("tasks", f"rebuilt from TaskCreate and TaskUpdate calls: {len(store.open)} of {len(store)} open")
    return store
