"""Serves hooktui's requests: load a file, or run a callback. Whatever the user's code does costs that request alone."""

from __future__ import annotations

import faulthandler
import io
import signal
import sys
from types import SimpleNamespace
from typing import IO, Any

from . import standins
from .bridge import faults, go, moment
from .host import disk, guard, library, loader

MAX_PRINTED = 4000


class Printed(io.TextIOBase):
    """Keeps the start of what hooks print."""

    text = ""
    encoding = "utf-8"

    @property
    def buffer(self) -> SimpleNamespace:
        return SimpleNamespace(write=lambda data: self.write(bytes(data).decode(errors="replace")), flush=self.flush)

    def reconfigure(self, **options: object) -> None:
        pass

    def close(self) -> None:
        pass

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)


printed = Printed()  # only one, since a logging handler keeps the stream that it was made with


class Overdue(BaseException):
    """The user's code has run out of time."""


def interrupt(*_: object) -> None:
    """Handle an alarm by stopping the user's code. Alarms repeat, so one is ignored while Go is being asked or the
    first is being reported.
    """
    if not go.busy.locked() and any(frame.f_code is perform.__code__ for frame in faults.frames()):
        raise Overdue


def watch_the_clock() -> None:
    """At an alarm, interrupt the user's code. If it will not be interrupted, say where it is before it is killed."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, interrupt)
        faulthandler.register(signal.SIGALRM, file=2, all_threads=False, chain=True)


def alarm(seconds: float) -> None:
    """Set the alarm, which then repeats, or with 0 stop it."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)


def perform(request: dict[str, Any]) -> Any:
    if "load" in request:
        return loader.load(**request["load"])
    if "event" in request:
        moment.arrive(request["event"])
    callback = go.callbacks[request["call"]]
    if not request["dry"]:
        return callback(request["arg"])
    from .face import store  # not at start-up: hooks without callbacks never need it

    with store.dry_run(doubtful=request["doubtful"]):
        return callback(request["arg"])


def describe(error: BaseException) -> dict[str, Any]:
    text = str(error)
    if isinstance(error, SyntaxError):
        text = f"{error.msg} (read by Python {sys.version.split()[0]})"
    elif isinstance(error, SystemExit):
        text = f"it exits with status {error.code}"
    file, line = faults.site_of(error) or ("", 0)
    return {"type": type(error).__name__, "text": text, "file": file, "line": line}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """Perform one request, and gather its value or fault with all that the hook printed and read."""
    sys.stdout = sys.stderr = printed
    printed.text = ""
    faults.notes.clear()
    faults.raised.clear()
    guard.opened.clear()
    disk.read_today = False
    reply: dict[str, Any] = {}
    try:
        try:
            alarm(request["seconds"])
            reply["value"] = perform(request)
        finally:
            alarm(0)
    except BaseException as error:
        reply["fault"] = describe(error)
        if "call" in request and isinstance(error, TypeError) and "Placeholder" in str(error):
            # Python's own types refuse a placeholder without touching it.
            faults.Unknown(
                "unsupported", f"it uses a name that hooktui does not support{faults.at(faults.site_of(error))}"
            )
    if faults.raised:
        reply["unknown"] = {"reason": faults.raised[0].reason, "why": faults.raised[0].why}
        reply["refused"] = faults.raised[0].refused
    reply["opened"] = list(guard.opened)
    reply["read_disk"] = disk.read_today
    return {**reply, "notes": faults.notes, "printed": printed.text, "stateful": moment.stateful}


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    go.connect(requests, replies)
    faulthandler.enable(file=2, all_threads=False)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # hooktui ends this process itself
    watch_the_clock()
    standins.install()
    disk.install()
    library.install()
    guard.install()
    go.send({"value": sys.executable})
    while request := go.receive():
        go.send(answer(request))
