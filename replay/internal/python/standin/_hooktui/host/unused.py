"""Warns of the settings that change what captain-hook gives to hooks, and that a replay does not follow."""

from __future__ import annotations

import os
import re

from ..bridge import go

_checked: set[str] = set()

settings: set[str] = set()
"""The lists of captain-hook's that a conf.py replaces. A step that goes by one of them is unknown."""


def warn(file: str, text: str, word: str, cause: str) -> None:
    """Report the cause at the first line of the file that has the word outside a comment."""
    lines = (number for number, line in enumerate(text.split("\n"), 1) if re.match(rf"[^#]*\b{word}\b", line))
    go.ask("unused", file=file, line=next(lines, 0), cause=cause)


def span_edits(manifest: str, text: str, tools: list[str]) -> None:
    if tools:
        names = ", ".join(f"`{tool}`" for tool in tools)
        cause = f"hooktui does not read `span_edit`, so to a hook a call of {names} has no file or content."
        warn(manifest, text, "span_edit", cause)


def read_conf(folder: str) -> None:
    """Note what the folder's conf.py sets. The file is not run, since the user may not have named it."""
    conf = os.path.join(folder, "conf.py")
    if conf in _checked or not os.path.isfile(conf):
        return
    _checked.add(conf)
    import symtable
    import tokenize

    try:
        with tokenize.open(conf) as file:
            text = file.read()
        settings.update(re.findall(r"^\s*(planning_agents|waiting_tools)\s*[:=]", text, re.MULTILINE))
        symbol = symtable.symtable(text, conf, "exec").lookup("classifier")
    except (KeyError, OSError, SyntaxError, ValueError):  # it has no such name, or importing it says what is wrong
        return
    if symbol.is_assigned() or symbol.is_imported():
        cause = "hooktui does not use `classifier`, so turns and user prompts are those of captain-hook's built-in one."
        warn(conf, text, "classifier", cause)
