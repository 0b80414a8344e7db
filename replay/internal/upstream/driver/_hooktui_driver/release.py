"""The names of the release that the driver uses. They are its internals, so each is checked before use."""

from __future__ import annotations

import functools
import importlib
import os
import sys
from collections.abc import Callable
from typing import Any

NEEDED = {
    "app": "_state is_gitignored is_planning_agent_skip load_gitignore",
    "cli": "after_reply dispatch_event pack_tool_specs register_pack_tools",
    "conditions": "check_condition matches_conditions",
    "context": "HookContext.bounded_git HookContext.ccx_diff HookContext.git HookContext.transcript_block",
    "contexts": "Introduced apply_contexts clip introduced",
    "dispatch": "ThreadPoolExecutor dispatch_async execute_hook logger run_handler",
    "events": "BaseHookEvent disk_pre_image",
    "loader": "discover_hooks discover_pack ensure_pack_package import_pack_module",
    "packs.manager": "PackDescriptor active_builtins resolve_builtin",
    "primitives.llm": "prompt_check",
    "primitives.nudge": "nudge",
    "prompt": "Prompt.context escape_tag_delimiters render_template",
    "session": "ensure_session",
    "signals": "score_signals transcript_texts",
    "state": "fired_this_turn record_fire",
    "tasks": "Task.from_raw Tasks",
    "testing.helpers": "run_inline_tests",
    "types": "Action Event HookResult",
}


def get(path: str) -> Any:
    """Look up a name such as "context:HookContext.git". It is None if the release lacks it."""
    module, _, names = path.partition(":")
    try:
        found: Any = importlib.import_module(f"captain_hook.{module}")
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith("captain_hook."):
            raise
        return None
    for name in filter(None, names.split(".")):
        found = getattr(found, name, None)
    return found


def missing() -> list[str]:
    paths = (f"{module}:{name}" for module, names in NEEDED.items() for name in names.split())
    return ["captain_hook." + path.replace(":", ".") for path in paths if get(path) is None]


def wrap(path: str, around: Callable[..., Any]) -> None:
    """Send each call of a function or method to around(original, ...), also where a module has imported it by name.

    A name that this release lacks is passed over.
    """
    original = get(path)
    if original is None:
        return

    @functools.wraps(original)
    def wrapper(*args: Any, **keywords: Any) -> Any:
        return around(original, *args, **keywords)

    owner, _, name = path.replace(":", ":.").rpartition(".")
    if not owner.endswith(":"):
        setattr(get(owner), name, wrapper)
        return
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] == "captain_hook" and vars(module).get(name) is original:
            setattr(module, name, wrapper)


def replace(path: str, function: Callable[..., Any]) -> None:
    wrap(path, lambda _, *args, **keywords: function(*args, **keywords))


@functools.cache
def folder() -> str:
    return os.path.dirname(str(get("app").__file__)) + os.sep


def is_framework(file: str) -> bool:
    """Whether a file is the release's machinery or the driver's, and so no hook's. A built-in pack is hooks."""
    return file.startswith("<") or (file.startswith(folder()) and "builtin_packs" not in file)
