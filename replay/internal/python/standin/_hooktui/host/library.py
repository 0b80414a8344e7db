"""Fits the standard library to a replay. Each module is adjusted when it is first imported, so none is loaded early."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from ..bridge import faults, moment
from ..bridge.placeholders import Placeholder


def canned(args: object) -> str | None:
    """The output that the running inline test gives for a command, as in Input(commands={"git status": "..."})."""
    argv = [str(word) for word in args] if isinstance(args, list | tuple) else str(args).split()
    outputs: dict[str, str] = test.given.get("commands", {}) if (test := moment.test()) else {}
    fitting = [prefix for prefix in outputs if argv[: len(prefix.split())] == prefix.split()]
    return outputs[max(fitting, key=len)] if fitting else None


def subprocess(module: ModuleType) -> dict[str, object]:
    refused = module.run

    def run(args: object, *more: Any, **options: Any) -> Any:
        if (output := canned(args)) is None:
            return refused(args, *more, **options)
        text = any(map(options.get, ("text", "universal_newlines", "encoding", "errors")))
        printed = output if text else output.encode()
        return module.CompletedProcess(args, 0, printed, printed[:0])

    return {"run": run}


def shutil(module: ModuleType) -> dict[str, object]:
    """A transcript does not say which programs were installed."""
    today = module.which

    def which(*args: Any, **options: Any) -> Any:
        return Placeholder("shutil.which")() if faults.by_user() else today(*args, **options)

    return {"which": which}


ADJUSTMENTS: dict[str, Callable[[ModuleType], dict[str, object]]] = {
    "subprocess": subprocess,
    "shutil": shutil,
    "tempfile": lambda _: {"tempdir": os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"},  # no trial write
    "mimetypes": lambda _: {"knownfiles": []},  # its own table, and none of this machine's
}


def adjust(module: ModuleType) -> None:
    vars(module).update(ADJUSTMENTS[module.__name__](module))


class Finder:
    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name in ADJUSTMENTS else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                run(module)
                adjust(module)

            vars(spec.loader)["exec_module"] = exec_module
        return spec


def install() -> None:
    for name in ADJUSTMENTS.keys() & sys.modules.keys():
        adjust(sys.modules[name])
    sys.meta_path.insert(0, Finder())
