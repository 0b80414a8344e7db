"""Refuses side effects. It prevents accidents, and is no sandbox."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib.util import source_from_cache
from typing import Any, NoReturn

from ..bridge import faults
from . import disk

WRITES = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC

CHANGES = "chflags chmod chown link mkdir remove removexattr rename rmdir setxattr symlink truncate utime"
STARTS = "os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile pty.spawn webbrowser.open"
CONNECTS = "__new__ bind connect getaddrinfo gethostbyaddr gethostbyname getnameinfo sendmsg sendto"

REFUSED = {
    **{f"os.{name}": "change" for name in CHANGES.split()},
    **dict.fromkeys(STARTS.split(), "run"),
    **{f"socket.{name}": "open a socket" for name in CONNECTS.split()},
    **dict.fromkeys(["os.kill", "os.killpg", "signal.pthread_kill"], "signal a process"),
    **dict.fromkeys(["ctypes.dlsym", "syslog.syslog"], "call into the system"),
    **dict.fromkeys(["shutil.rmtree", "tempfile.mkstemp", "tempfile.mkdtemp"], "change"),
}

opened: set[str] = set()
"""The files that the running request has read."""


def source_of(path: str) -> str:
    """An import that finds a compiled copy in __pycache__ never opens the module's own file."""
    try:
        return source_from_cache(path)
    except ValueError:
        return path


def refuse(action: str, target: object = None) -> NoReturn:
    """Stop the running hook before a side effect, as in refuse("run", ["git", "push"])."""
    if isinstance(target, list | tuple):
        target = " ".join(os.fsdecode(word) if isinstance(word, bytes) else str(word) for word in target)
    elif isinstance(target, bytes):
        target = os.fsdecode(target)
    shown = f" `{target}`" if target is not None else ""
    raise faults.Unknown("side_effect", f"it would {action}{shown}{faults.at(faults.site())}", refused=True)


def audit(event: str, args: tuple[Any, ...]) -> None:
    """Python's audit hook: refuse writes, programs and sockets, and keep reads inside the project."""
    if event == "open":
        path, _, flags = args
        if isinstance(path, int) or path == os.devnull:
            return
        if flags & WRITES:
            refuse("write", path)
        if faults.by_user():
            disk.confine(path)
        opened.add(source_of(os.fsdecode(path)))
    elif event in ("os.listdir", "os.scandir"):
        if not isinstance(args[0], int) and faults.by_user():
            disk.confine(args[0] or ".")
    elif event == "subprocess.Popen":
        refuse("run", args[1])
    elif event == "sqlite3.connect" and args[0] != ":memory:":
        refuse("open the database", args[0])
    elif event == "socket.__new__" and any(frame.f_code.co_name == "_make_self_pipe" for frame in faults.frames()):
        return  # asyncio wakes itself through a pair that leads nowhere else
    elif (action := REFUSED.get(event)) and not (event == "ctypes.dlsym" and importing("ctypes")):
        refuse(action, args[0] if args and action in ("change", "run") else None)


def importing(module: str) -> bool:
    return any(f.f_code.co_name == "<module>" and f.f_globals.get("__name__") == module for f in faults.frames())


def refusing(action: str) -> Callable[..., NoReturn]:
    return lambda *args, **_: refuse(action, args[0] if args else None)


def exits(status: int = 1) -> NoReturn:
    raise SystemExit(status)


def install() -> None:
    # These raise no audit event.
    vars(os).update(mkfifo=refusing("create"), mknod=refusing("create"), _exit=exits, abort=exits)
    if os.name == "posix":
        import _posixsubprocess

        vars(_posixsubprocess).update(fork_exec=refusing("run"))
    sys.addaudithook(audit)
