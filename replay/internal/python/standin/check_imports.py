"""Fails if a module of the stand-in imports a higher layer, or is part of an import cycle. A Go test runs it.

It reads a JSON object of sources by module name. Imports inside functions and under TYPE_CHECKING count too.
"""

import ast
import graphlib
import json
import sys
from collections.abc import Iterator
from importlib.util import resolve_name

LAYERS = ["bridge", "host", "session", "face", "standins", "server"]

sources: dict[str, str] = json.load(sys.stdin)


def imported_by(module: str) -> Iterator[str]:
    """Every name that might be a module: `from a import b` gives both a and a.b."""
    is_package = any(other.startswith(module + ".") for other in sources)
    package = module if is_package else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(sources[module])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            yield from (origin, *(f"{origin}.{alias.name}" for alias in node.names))


def layer(module: str) -> int:
    return LAYERS.index(module.split(".")[1]) if "." in module else -1


graph = {module: sources.keys() & imported_by(module) for module in sources}
assert "_hooktui.bridge.go" in graph["_hooktui.server"], "the check does not see imports"
for module, imports in graph.items():
    for other in imports:
        assert layer(other) <= layer(module), f"{module} imports {other}, which is in a higher layer"
graphlib.TopologicalSorter(graph).prepare()  # its CycleError names the modules
