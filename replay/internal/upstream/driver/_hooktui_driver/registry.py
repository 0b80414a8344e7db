"""Loads hooks with the release's own loaders, and describes them."""

from __future__ import annotations

import copy
import dataclasses
import enum
import inspect
import os
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import account, limits, release
from .account import Hook

hooks: list[Hook] = []
tools: dict[str, Any] = {}
"""The MCP tools that packs make count as built-in ones."""

_by_spec: dict[int, Hook] = {}


def hook_of(spec: Any) -> Hook | None:
    return _by_spec.get(id(spec))


class Registrations(list[Any]):
    """Stands in for the release's list of hooks, to see which call of which primitive adds each."""

    def append(self, entry: Any) -> None:
        entry = dataclasses.replace(entry, spec=copy.copy(entry.spec))  # two handlers can share a spec
        kind, file, line = "on", entry.source_file, 0
        for frame, at in traceback.walk_stack(sys._getframe(1)):
            if not release.is_framework(frame.f_code.co_filename):
                file, line = frame.f_code.co_filename, at
                break
            if frame.f_code.co_filename.startswith(release.folder()):
                kind = frame.f_code.co_qualname.partition(".")[0]
        _by_spec[id(entry.spec)] = Hook(-1, entry, kind, file, line, closed_over(entry.handler))
        super().append(entry)


def closed_over(handler: Any) -> dict[str, Any]:
    code = getattr(handler, "__code__", None)
    if not code or not code.co_filename.endswith(("primitives/llm.py", "primitives/nudge.py")):
        return {}
    return dict(inspect.getclosurevars(handler).nonlocals)


def load(*, root: str, sources: list[dict[str, Any]], builtin: bool, with_tools: bool) -> list[dict[str, Any]]:
    """Load the sources in order, with the built-in packs before the first pack, and return what failed to import."""
    state, manager = release.get("app:_state"), release.get("packs.manager")
    state.hooks = Registrations()
    release.get("app:load_gitignore")(Path(root))
    sys.path.append(root)
    built_in = [manager.resolve_builtin(name) for name in manager.active_builtins(Path(root))] if builtin else []
    first_pack = next((i for i, source in enumerate(sources) if source["pack"]), len(sources))
    sources[first_pack:first_pack] = [{"path": str(pack.path), "pack": pack.name} for pack in built_in]
    failures, packs = [], []
    for source in sources:
        path, known = Path(source["path"]), len(state.load_errors)
        try:
            if source["pack"]:
                manifest = (path if path.is_dir() else path.parent).parent / "pack.toml"
                packs.append(SimpleNamespace(pack_id=source["pack"], descriptor=manager.PackDescriptor.load(manifest)))
            importer(path, source)()
        except BaseException as error:
            failures.append(failure(source.get("module") or path.name, source["pack"], error, path))
        failures += [failure(e.source, source["pack"], e.exc, path) for e in state.load_errors[known:]]
    if with_tools:
        packs = list({pack.pack_id: pack for pack in packs}.values())
        release.get("cli:register_pack_tools")(packs)
        tools.update(release.get("cli:pack_tool_specs")(packs))
    for entry in state.hooks:
        hook = _by_spec[id(entry.spec)]
        hook.index, hook.entry = len(hooks), entry
        hooks.append(hook)
    return failures


def importer(path: Path, source: dict[str, Any]) -> Callable[[], Any]:
    loader = release.get("loader")
    folder = path if path.is_dir() else path.parent
    if str(folder.parent) not in sys.path:
        sys.path.append(str(folder.parent))
    if path.is_dir() and source["pack"]:
        return lambda: loader.discover_pack(source["pack"], path)
    if path.is_dir() and "." not in path.name and path.name not in sys.stdlib_module_names:
        sys.modules.pop(path.name, None)  # another folder may have had this name
        sys.path.insert(0, str(path.parent))
        return lambda: loader.discover_hooks(path)
    if path.is_dir():
        return lambda: [import_file(Path(file), name) for name, file in source["modules"]]
    return lambda: import_file(path, source["module"])


def import_file(path: Path, name: str) -> None:
    """Import one file as a member of its folder, unless a sibling has."""
    loader, package = release.get("loader"), name.rpartition(".")[0]
    if package in sys.stdlib_module_names or package == "captain_hook":
        package, name = package + "_", name.replace(package, package + "_", 1)
    if package.startswith("captain_hook._packs."):
        loader.ensure_pack_package("captain_hook._packs", [])
    if package:
        loader.ensure_pack_package(package, [str(path.parent)])
    if getattr(sys.modules.get(name), "__file__", None) != str(path):
        loader.import_pack_module(name, path)


def limit_imports() -> None:
    """Give each file its own time, and make a hang or an exit an error of that file alone."""
    from importlib.machinery import SourceFileLoader

    execute = SourceFileLoader.exec_module

    def limited(self: SourceFileLoader, module: Any) -> None:
        if hooks or self.path.startswith(account.LIBRARIES):
            return execute(self, module)
        limits.arm()
        try:
            return execute(self, module)
        except (account.Halt, SystemExit) as error:
            raise ImportError(account.describe(error)).with_traceback(error.__traceback__) from None
        finally:
            limits.disarm()

    SourceFileLoader.exec_module = limited  # type: ignore[method-assign, assignment]


def failure(module: str, pack: str, error: BaseException, path: Path) -> dict[str, Any]:
    file, line = account.site(error)
    where = {"file": file or str(path), "line": line}
    return {"module": module, "pack": pack, "source": where, "type": type(error).__name__, "text": str(error)}


def files() -> list[str]:
    """The user's sources that have been imported."""
    found = (vars(module).get("__file__") for module in list(sys.modules.values()) if inspect.ismodule(module))
    return [file for file in found if file and os.path.isabs(file) and not file.startswith(account.LIBRARIES)]


def describe(hook: Hook) -> dict[str, Any]:
    entry, spec, arguments = hook.entry, hook.entry.spec, hook.arguments
    texts = (spec.message, arguments.get("message"), arguments.get("prompt"), getattr(entry.handler, "__doc__", None))
    summary = next((text.strip() for text in texts if isinstance(text, str)), "")
    action = getattr(arguments.get("action"), "name", "")
    if entry.handler is None or "block" in arguments:
        action = "block" if arguments.get("block", spec.block) else "warn"
    return {
        "name": entry.name,
        "kind": hook.kind,
        "source": {"file": hook.file, "line": hook.line},
        "summary": summary.partition("\n")[0],
        "events": [event.name for event in spec.events],
        "only_if": [written(condition) for condition in spec.only_if],
        "skip_if": [written(condition) for condition in spec.skip_if],
        "max_fires": spec.max_fires,
        "async": spec.async_,
        "action": action,
        "asks": "response_model" in arguments or hook.kind == "on" or getattr(spec, "confirm", None) is not None,
        "tags": [context.tag for context in arguments.get("contexts", ())],
        "tests": [{"input": repr(key), "expect": type(want).__name__.lower()} for key, want in tests_of(hook)],
    }


def tests_of(hook: Hook) -> list[tuple[Any, Any]]:
    return list(dict.items(hook.entry.spec.tests or {}))


def written(value: Any) -> str:
    """A condition much as its author wrote it, such as "Tool(Edit, Write)"."""
    if isinstance(value, enum.Enum):
        return str(value.name)
    if isinstance(value, re.Pattern):
        return str(value.pattern)
    if isinstance(value, list | tuple):
        return ", ".join(map(written, value))
    if isinstance(value, set | frozenset):
        return ", ".join(sorted(map(written, value)))
    if isinstance(value, str | int | float | os.PathLike) or value is None:
        return str(value)
    if inspect.isroutine(value):
        return str(value.__name__)
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    given = [(each.name, getattr(value, each.name)) for each in fields if getattr(value, each.name) != each.default]
    named = [f"{name}={written(item)}" if i or isinstance(item, bool) else written(item)
             for i, (name, item) in enumerate(given) if not name.startswith("_") and not is_usual(name, item)]
    return f"{type(value).__name__}({', '.join(named)})"


def is_usual(name: str, value: Any) -> bool:
    """Whether an argument has the value that a condition's hand-written constructor gives it."""
    return value is None or value == () or (value is True and name in ("project_only", "subagents"))
