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
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import account, limits, release
from .account import Hook

hooks: list[Hook] = []
tools: dict[str, Any] = {}
"""The MCP tools that packs make count as built-in ones."""

_by_spec: dict[int, Hook] = {}
_input_lines: dict[int, int] = {}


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


def load(*, root: str, sources: list[dict[str, str]], builtin: Any, with_tools: bool) -> dict[str, Any]:
    """Load the sources in order. builtin is the built-in packs to load before the first pack, or True for the usual."""
    state, manager = release.get("app:_state"), release.get("packs.manager")
    state.hooks = Registrations()
    release.wrap("testing.types:Input.__init__", on_input)
    sys.path.append(root)
    names = list(manager.active_builtins(Path(root)) if builtin is True else builtin or ())
    first_pack = next((i for i, source in enumerate(sources) if source["pack"]), len(sources))
    sources[first_pack:first_pack] = [{"path": str(manager.resolve_builtin(name).path), "pack": name} for name in names]
    failures, packs = [], {}
    for source in sources:
        path, pack, known = Path(source["path"]), source["pack"], len(state.load_errors)
        folder = path if path.is_dir() else path.parent
        try:
            if pack:
                descriptor = manager.PackDescriptor.load(folder.parent / "pack.toml")
                packs[pack] = SimpleNamespace(pack_id=pack, descriptor=descriptor)
            import_source(path, folder, source.get("package", ""), pack)
        except Exception as error:
            failures.append(failure(str(path), source, error))
        failures += [failure(each.source, source, each.exc) for each in state.load_errors[known:]]
    if with_tools:
        release.get("cli:register_pack_tools")(list(packs.values()))
        tools.update(release.get("cli:pack_tool_specs")(list(packs.values())))
    for entry in state.hooks:
        hook = _by_spec[id(entry.spec)]
        hook.index, hook.entry = len(hooks), entry
        hooks.append(hook)
    return {"hooks": [describe(hook) for hook in hooks], "failures": failures, "files": files(), "builtin": names}


def import_source(path: Path, folder: Path, package: str, pack: str) -> None:
    loader = release.get("loader")
    if package and str(folder.parent) not in sys.path:
        sys.path.append(str(folder.parent))
    if package in sys.stdlib_module_names or package in ("", "captain_hook"):
        package += "_"
    if pack:
        loader.ensure_pack_package("captain_hook._packs", [])
    if path == folder and pack:
        loader.discover_pack(pack, path)
    elif path == folder and package.replace("_", "-") == path.name.replace("_", "-"):
        sys.modules.pop(path.name, None)  # another folder may have had this name
        sys.path.insert(0, str(path.parent))
        loader.discover_hooks(path)
    else:  # one file, or a folder whose name no package can have
        loader.ensure_pack_package(package, [str(folder)])
        for file in sorted(folder.glob("[!_]*.py")) if path == folder else [path]:
            name = f"{package}.{file.stem.replace('.', '_')}"
            if getattr(sys.modules.get(name), "__file__", None) != str(file):
                loader.import_pack_module(name, file)


def import_once(original: Any, name: str, path: Path) -> Any:
    """Live, 12.51 runs a pack's file again after a sibling has imported it. `capt-hook test` does not."""
    known = sys.modules.get(name)
    return known if getattr(known, "__file__", None) == str(path) else original(name, path)


def limit_imports() -> None:
    """Give each file its own time, and make a hang or an exit an error of that file alone."""
    from importlib.machinery import SourceFileLoader

    execute = SourceFileLoader.exec_module

    def limited(self: SourceFileLoader, module: Any) -> None:
        if hooks or self.path.startswith(account.LIBRARIES):
            return execute(self, module)
        limits.arm(times=3)  # it may import large libraries
        try:
            return execute(self, module)
        except (account.Halt, SystemExit) as error:
            raise ImportError(account.describe(error)).with_traceback(error.__traceback__) from None
        finally:
            limits.disarm()

    SourceFileLoader.exec_module = limited  # type: ignore[method-assign, assignment]


def failure(module: str, source: dict[str, str], error: BaseException) -> dict[str, Any]:
    file, line = account.site(error)
    if os.path.isabs(module):
        module = ".".join(filter(None, [source.get("package"), Path(module).stem]))
    what = {"type": type(error).__name__, "text": str(error)}
    return {"module": module, "pack": source["pack"], "source": {"file": file or source["path"], "line": line}} | what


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
        "tests": [
            {"input": repr(key), "expect": type(want).__name__.lower(), "line": _input_lines.get(id(key), 0)}
            for key, want in tests_of(hook)
        ],
    }


def on_input(original: Any, test: Any, *args: Any, **keywords: Any) -> None:
    """Note the line at which a test's input is written."""
    _input_lines[id(test)] = sys._getframe(2).f_lineno
    original(test, *args, **keywords)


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
