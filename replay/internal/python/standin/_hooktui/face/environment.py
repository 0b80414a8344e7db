"""evt.ctx: the session, its state, the model, and the programs that a replay refuses to run."""

from __future__ import annotations

import importlib.util
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..bridge import faults, go, moment
from ..host import disk, guard, library, loader

if TYPE_CHECKING:
    from ..session.transcript import Session
    from .store import SessionStore


class HookContext:
    def __init__(self, root: str) -> None:
        self.repo_root = self.project_root = Path(root) if root else None
        if moment.test() and not root:
            self.repo_root = Path(disk.current_project() or Path.cwd())

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or hasattr(type(self), name):
            raise AttributeError(name)
        faults.unsupported(f"evt.ctx.{name}")

    @property
    def transcript(self) -> Session:
        from ..session import transcript

        return transcript.current()

    t = transcript

    @property
    def turn(self) -> Session:
        return self.transcript.current_turn

    @property
    def prior(self) -> Session:
        return self.transcript.prior()

    @property
    def session(self) -> SessionStore:
        from . import store

        if moment.header["state_lost"]:
            raise faults.Unknown("missing_input", f"the session's state was lost with Python{faults.at(faults.site())}")
        moment.stateful = True
        return store.SessionStore()

    s = state = session

    @property
    def settings(self) -> object:
        return None if moment.test() else folder_settings()

    c = conf = settings

    def call_cli(self, args: Sequence[object], **options: object) -> str:
        """Refused, unless an inline test has canned the program's output."""
        if (output := library.canned(args)) is None:
            guard.refuse("run", args)
        return output

    def git(self, *args: object) -> str:
        return self.call_cli(["git", *args])

    def diff(
        self, source: str = "uncommitted", *, commit: object = None, scope: object = None, budget: int = 4000
    ) -> str:
        if commit or scope or budget != 4000:
            faults.unsupported("evt.ctx.diff with commit, scope or budget")
        return str(go.ask("diff", source=source))

    def call_llm(self, prompt: object, *args: object, **options: Any) -> Any:
        from .questions import call_llm

        return call_llm(prompt, *args, **options)


def folder_settings() -> object:
    """The settings in the conf.py of the running hook's folder, or None."""
    file, _ = faults.site() or ("", 0)
    for folder, package in loader.packages.items():
        if disk.under(file, folder) and not package.startswith(loader.PACKS):
            if not importlib.util.find_spec(f"{package}.conf"):
                return None
            from .stateful import HooksSettings

            conf = importlib.import_module(f"{package}.conf")
            kinds = [v for v in vars(conf).values() if isinstance(v, type) and issubclass(v, HooksSettings)]
            return next((kind() for kind in kinds if kind is not HooksSettings), conf)
    return None
