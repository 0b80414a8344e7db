"""Small names that hook files borrow from captain-hook's own modules."""

from __future__ import annotations

import functools
from typing import Any

__all__ = ["TASK_NOTIFICATION_MARKER", "ttl_cache"]

TASK_NOTIFICATION_MARKER = "<task-notification>"


def ttl_cache(*_: object, **__: object) -> Any:
    """Keeps nothing: a replay's clock is not the session's."""
    return functools.lru_cache(maxsize=0)
