"""Makes captain_hook, cc_transcript and any of their submodules importable, with every known name in each."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from .bridge import placeholders
from .bridge.placeholders import Placeholder
from .host.loader import BUILTIN_PACKS, PACKAGES, PACKS

# In the order of how often files need them, since each is imported only when those before it lack the name.
API = """
    face.primitives face.conditions face.results face.testing face.events face.contexts face.prompts face.signals
    session.syntax face.model_calls session.calls session.shell face.state session.files session.transcript
    session.tasks face.helpers
"""
# Documented names that are placeholders here. `import *` has to bring them too.
LACKING = """
    Artifact Budget Clause PendingToolCall Phrase Rewritten Step StyleDiffRule StyleRule Violation WalkContext
    is_past_predicate resolve_binary text_matches
"""
# Libraries that a live hook can count on. One that this interpreter lacks holds placeholders.
COMPANIONS = """
    ast_grep_py click filelock funcy lazy_object_proxy loguru mcp orjsonl pathspec pydantic pydantic_settings rich spacy
    spawnllm wn
""".split()  # fmt: skip
SUBMODULES = """
    ast_grep caching cmd command conditions contexts events filterspec langs llm paths primitives prompt shell signals
    state tools types util
"""


def api(name: str) -> ModuleType:
    return importlib.import_module(f"_hooktui.{name}")


def look_up(module: str, name: str) -> Any:
    """Find a name that a hook file imports, such as `gate` from captain_hook. An unknown one is a placeholder."""
    if name == "__all__":
        return [known for source in API.split() for known in api(source).__all__] + LACKING.split()
    if name.startswith("__"):
        raise AttributeError(name)
    if name == "Command" and module in ("captain_hook.types", "captain_hook.conditions"):
        return api("face.conditions").Command  # everywhere else it is a parsed shell command
    if name in SUBMODULES.split():
        return importlib.import_module(f"{module}.{name}")
    for source in API.split():
        if name in api(source).__all__:
            return getattr(api(source), name)
    return Placeholder(name)


def missing(prefix: str, name: str) -> Placeholder:
    if name.startswith("__"):
        raise AttributeError(name)
    return Placeholder(prefix + name)


class StandIn(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing captain_hook.workflow must not hide the function of that name."""
        if not isinstance(value, StandIn) or name not in api("face.primitives").__all__:
            super().__setattr__(name, value)


class Finder:
    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if (top := name.partition(".")[0]) in COMPANIONS and not PathFinder.find_spec(top):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        if top not in PACKAGES or path and name.startswith((PACKS + ".", BUILTIN_PACKS + ".")):
            return None  # a pack's modules are real files
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        top = module.__name__.partition(".")[0]
        if top == "pydantic":
            substitute = api("face.minimodel")
            vars(module).update({name: getattr(substitute, name) for name in substitute.__all__})
        if top in COMPANIONS:
            vars(module)["__getattr__"] = lambda name: missing(f"{top}.", name)
        else:
            vars(module)["__getattr__"] = lambda name: look_up(module.__name__, name)


def install() -> None:
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # its search for them lists folders that hooks may not read
    placeholders.declare_hook = lambda *call: api("face.primitives").unsupported_hook(*call)
    sys.meta_path.insert(0, Finder())
