"""What hooks read from disk: the event's own file as the transcript has it, or else today's project, labelled."""

from __future__ import annotations

import builtins
import errno
import functools
import io
import os
import stat
import sys
from collections.abc import Callable
from typing import IO, Any, NoReturn

from ..bridge import faults, go, moment

own: list[str] = []
"""The folders of the hook files."""

project = ""
"""The project that may be read while files load."""

fixtures: dict[str, str] = {}
"""The files of the inline test that is running, by path."""

read_today = False
"""Whether the running request has looked at the project as it is today."""

INSTALLED = (*faults.LIBRARY, *(os.path.join(p, "") for p in sys.path if p), "/usr/share/zoneinfo/")
INSTALLED += (os.path.join(os.path.dirname(os.path.realpath(sys.executable)), "Modules", ""),)  # sysconfig looks there
HARMLESS = (os.devnull, "/dev/urandom")

_open, _realpath = io.open, os.path.realpath
_inside = False  # this module's own look at the disk is under way


def under(path: str, folder: str) -> bool:
    return bool(folder) and os.path.join(path, "").startswith(os.path.join(folder, ""))


def current_project() -> str:
    return str(moment.header.get("project", project))


def real(path: str) -> str:
    global _inside
    _inside = True
    try:
        return _realpath(path)
    finally:
        _inside = False


def is_free(path: str) -> bool:
    """Whether any hook may read the path, as it may Python's own library and /dev/null."""
    sourceless = os.path.basename(path) in ("<unknown>", "<string>")  # a traceback looks for such code on disk
    return sourceless or path in HARMLESS or os.path.join(path, "").startswith(INSTALLED)


def confine(target: Any) -> None:
    """Refuse a path that leads out of the project and the hooks' own folders."""
    path = os.path.abspath(os.fsdecode(target))
    if is_free(path):
        return
    resolved = real(path)
    if not any(folder and under(resolved, real(folder)) for folder in (*own, current_project())):
        outside(path)


def outside(path: str) -> NoReturn:
    why = "which lies outside the project" if current_project() else "and there is no project (--project)"
    raise faults.Unknown("missing_input", f"it reads `{path}`, {why}{faults.at(faults.site())}")


def absolute(target: Any) -> str:
    """Make a path absolute, as it would have been on the machine that recorded the session."""
    path = os.fsdecode(target)
    if not os.path.isabs(path) and not moment.test():
        path = os.path.join(moment.header.get("root") or current_project(), path)
    return os.path.abspath(path)


def held(path: str) -> str | None:
    """The text of a file that a test or the transcript holds. Raises for one that is known not to exist."""
    text = fixtures.get(path)
    if text is not None or is_free(path):
        return text
    if moment.test():
        exists = any(under(path, folder) for folder in (*own, project))
    elif path == moment.header.get("file") and (found := go.ask("file")):
        faults.note("read", f"`{path}` as the transcript has it ({found['origin']})")
        text, exists = found["text"], found["exists"]
    else:
        exists = True
    if not exists:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    return text


def today(path: str) -> str:
    """Map a recorded path into today's project, and note the read in the trace. A path outside it is refused."""
    global read_today
    if is_free(path):
        return path
    root, folder = moment.header.get("root", ""), current_project()
    if folder and under(path, root) and not any(under(path, mine) for mine in own):
        path = os.path.normpath(os.path.join(folder, os.path.relpath(path, root)))
    confine(path)
    read_today = True
    faults.note("read", f"read from today's disk: {path}")
    return path


def guarded_open(file: Any, mode: str = "r", buffering: int = -1, *args: Any, **kwargs: Any) -> IO[Any]:
    if isinstance(file, int) or set(mode) & set("wax+") or not faults.by_user():
        return _open(file, mode, buffering, *args, **kwargs)
    path = absolute(file)
    if (text := held(path)) is None:
        return _open(today(path), mode, buffering, *args, **kwargs)
    data = io.BytesIO(text.encode())
    return data if "b" in mode else io.TextIOWrapper(data, *args, **kwargs)


def looking(look: Callable[..., Any], of_text: Callable[[str], Any] | None = None) -> Callable[..., Any]:
    """Wrap a function such as os.stat, so that it sees the same files as `guarded_open`. For a file that a test or the
    transcript holds, `of_text` makes the answer from its text.
    """

    @functools.wraps(look)
    def guarded(path: Any = ".", *args: Any, **kwargs: Any) -> Any:
        if _inside or isinstance(path, int) or kwargs.get("dir_fd") is not None or not faults.by_user():
            return look(path, *args, **kwargs)
        recorded = absolute(path)
        if (text := held(recorded)) is not None and of_text:
            return of_text(text)
        return look(today(recorded), *args, **kwargs)

    return guarded


def stat_of(text: str) -> os.stat_result:
    return os.stat_result((stat.S_IFREG | 0o644, 0, 0, 1, 0, 0, len(text.encode()), 0, 0, 0))


def resolve(path: Any, *_: Any, **__: Any) -> str:
    """The recording machine's links are not known, so only the hooks' own paths are followed."""
    recorded = absolute(path)
    return real(recorded) if is_free(recorded) or any(under(recorded, mine) for mine in own) else recorded


def install() -> None:
    vars(builtins)["open"] = vars(io)["open"] = guarded_open
    vars(os).update(
        stat=looking(os.stat, stat_of),
        lstat=looking(os.lstat, stat_of),
        access=looking(os.access, lambda _: True),
        listdir=looking(os.listdir),
        scandir=looking(os.scandir),
        readlink=looking(os.readlink),
    )
    vars(os.path)["realpath"] = resolve

    from pathlib import Path  # only now, since it keeps some of those functions for itself

    Path.resolve = lambda self, strict=False: type(self)(resolve(self))  # type: ignore[method-assign]
