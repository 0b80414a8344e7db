"""The file of an event, and the files of earlier calls."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..bridge.go import ask
from ..bridge.strict import Strict, lack

__all__ = ["File", "FileRef"]


@lru_cache(maxsize=4096)
def _matches(path: str, globs: tuple[str, ...], prefixes: tuple[str, ...]) -> bool:
    return bool(ask("paths.match", paths=[path], globs=globs, prefixes=prefixes)[0])


@lru_cache(maxsize=4096)
def _is_test(path: str, earlier: bool) -> bool:
    return bool(ask("paths.is_test", path=path, earlier=earlier))


class _Matchable(Strict):
    path: str | Path

    def __str__(self) -> str:
        return str(self.path)

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(path={self.path!r})"

    def __hash__(self) -> int:
        return hash(self.path)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Matchable):
            return self.path == other.path
        return isinstance(other, Path) and self.path == other

    @property
    def is_test(self) -> bool:
        return _is_test(str(self), isinstance(self, FileRef))

    def matches(self, *globs: str) -> bool:
        return _matches(str(self), globs, ())

    def under(self, *prefixes: str) -> bool:
        return _matches(str(self), (), prefixes)


class FileRef(_Matchable):
    """A path exactly as a call in the transcript gave it."""

    path: str

    def __init__(self, path: str) -> None:
        self.path = path


class File(_Matchable):
    """The file of an event. It has the attributes of its Path too."""

    path: Path

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(Path, name):
            lack(self, name)
        return getattr(self.path, name)

    def contains(self, pattern: str) -> bool:
        try:
            text = self.path.read_text(encoding="utf-8")
        except (OSError, UnicodeDecodeError):
            return False
        return re.search(pattern, text) is not None
