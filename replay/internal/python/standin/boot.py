"""The program that the interpreter is started with. It reads a package's sources from hooktui and runs them.

It must parse on any Python 3, so that an old one can say that it is too old.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("it is Python " + sys.version.split()[0])
if sys.path and not sys.path[0]:
    del sys.path[0]  # the working directory must not shadow the standard library

import json
import os
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# The protocol moves off descriptors 0 and 1, since hooks may print.
requests = os.fdopen(os.dup(0), "rb")
replies = os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sources: "dict[str, str]" = json.loads(requests.readline())


class Embedded:
    """Imports the package from those sources."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name not in sources:
            return None
        is_package = any(other.startswith(name + ".") for other in sources)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(sources[module.__name__], "<" + module.__name__ + ">", "exec"), module.__dict__)


sys.meta_path.insert(0, Embedded())

import_module(min(sources, key=len) + ".server").serve(requests, replies)
