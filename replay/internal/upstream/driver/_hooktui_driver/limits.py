"""The time, output, memory and programs that a hook may have. Confining it is the sandbox's job."""

from __future__ import annotations

import io
import resource
import signal
import socket
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from . import account

MAX_MEMORY = 4 << 30
MAX_OUTPUT = 1 << 20
KEPT_OUTPUT = 2000
STARTS = {"subprocess.Popen": 1, "os.system": 0, "os.exec": 1, "os.posix_spawn": 1, "os.spawn": 2, "os.fork": None}
"""The audit events that start a program, each with the place of the command among its arguments."""

seconds = _allowed = 0.0


class Overdue(account.Halt):
    pass


class Output(io.TextIOBase):
    """Stands in for stdout and stderr, and keeps the start of what was printed."""

    encoding = "utf-8"
    kept, size = "", 0

    def write(self, text: str) -> int:
        self.kept += text[: KEPT_OUTPUT - len(self.kept)]
        self.size += len(text)
        if self.size > MAX_OUTPUT:
            self.size = 0
            raise account.Halt("it printed more than 1 MiB")
        return len(text)

    def fileno(self) -> int:
        return 2

    @property
    def buffer(self) -> Any:
        return sys.__stderr__ and sys.__stderr__.buffer

    def take(self) -> str:
        kept, self.kept, self.size = self.kept, "", 0
        return kept


output = Output()


def install(*, timeout: float, programs: bool, network: bool) -> None:
    global seconds
    seconds = timeout
    sys.stdout = sys.stderr = output
    signal.signal(signal.SIGALRM, ring)
    with suppress(ValueError, OSError):  # a lower limit stands
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event in STARTS and not programs:
            refuse_program(event, args)
        elif event.startswith("socket.") and not network:
            note_socket(event, args)

    sys.addaudithook(audit)


def importing(frame: FrameType | None) -> bool:
    """Whether a hook is importing a library, which may be slow or look around, through no fault of the hook's."""
    files = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
    return account.current is not None and any(file.startswith("<frozen importlib") for file in files)


def refuse_program(event: str, args: tuple[Any, ...]) -> None:
    place = STARTS[event]
    command = "a copy of itself" if place is None else args[place]
    if isinstance(command, list | tuple):
        command = " ".join(map(str, command))
    shown = command.decode(errors="replace") if isinstance(command, bytes) else str(command)
    why = f"it would start `{shown[:200]}`; --run-commands lets it, in the sandbox"
    if not importing(sys._getframe()):
        account.doubt("side_effect", why)
    raise PermissionError(why)


def note_socket(event: str, args: tuple[Any, ...]) -> None:
    sends = event in ("socket.connect", "socket.sendto") and args[0].family != socket.AF_UNIX
    if sends or event in ("socket.getaddrinfo", "socket.gethostbyname"):
        account.doubt("side_effect", "it would use the network, which the sandbox lacks; --sandbox network has it")


def ring(_: int, frame: FrameType | None) -> None:
    if importing(frame):
        arm()
    else:
        raise Overdue(f"it was still running after {_allowed:g}s")


def arm(times: int = 1) -> None:
    global _allowed
    _allowed = times * seconds
    signal.setitimer(signal.ITIMER_REAL, _allowed)


def disarm() -> None:
    signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def paused() -> Iterator[None]:
    """Stop the clock while hooktui is asked something, since a judge may take minutes."""
    left, _ = signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, left)
