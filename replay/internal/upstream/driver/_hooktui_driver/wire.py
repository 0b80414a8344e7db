"""The lines of JSON that go to and from hooktui."""

from __future__ import annotations

import json
import threading
from typing import IO, Any

_requests: IO[bytes]
_replies: IO[bytes]
_turn = threading.RLock()


def connect(requests: IO[bytes], replies: IO[bytes]) -> None:
    global _requests, _replies
    _requests, _replies = requests, replies


def send(**message: Any) -> None:
    line = json.dumps(message, default=str).encode() + b"\n"
    with _turn:
        _replies.write(line)
        _replies.flush()


def receive() -> Any:
    """The next message, or None once hooktui has gone."""
    line = _requests.readline()
    return json.loads(line) if line else None


def ask(**question: Any) -> Any:
    with _turn:
        send(ask=question)
        return receive()
