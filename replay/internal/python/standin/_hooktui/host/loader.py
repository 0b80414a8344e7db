"""Imports hook files in place, each once, under the module names that captain-hook gives them."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from types import ModuleType

from ..bridge import faults
from . import disk, packs, unused

PACKAGES = ("captain_hook", "cc_transcript")
PACKS, BUILTIN_PACKS = "captain_hook._packs", "captain_hook.builtin_packs"

packages: dict[str, str] = {}
"""The package of each folder of hooks."""

prefixes: dict[str, str] = {}
"""What the names of each folder's hooks start with."""

_read: set[str] = set()


def stem(file: str) -> str:
    """The part of a hook's name that comes from its file."""
    prefix = next((prefix for folder, prefix in prefixes.items() if disk.under(file, folder)), "")
    return prefix + os.path.splitext(os.path.basename(file))[0]


def enter(folder: str, package: str, builtin_packs: str) -> None:
    """Make the folder a package, in place of any other folder of that name."""
    if package in sys.stdlib_module_names or package in PACKAGES:
        package += "_"
    if packages.get(folder) == package and getattr(sys.modules.get(package), "__path__", None) == [folder]:
        return
    for name in [name for name in sys.modules if (name + ".").startswith(package + ".")]:
        del sys.modules[name]
    if package.startswith(PACKS):
        importlib.import_module(PACKS)
    elif (parent := os.path.dirname(folder)) not in sys.path:
        sys.path.append(parent)
    if builtin_packs:
        vars(importlib.import_module(BUILTIN_PACKS))["__path__"] = [builtin_packs]
    module = sys.modules[package] = ModuleType(package)
    vars(module).update(__path__=[folder], __package__=package)
    packages[folder] = package
    disk.own.append(builtin_packs or folder)


def load(
    *,
    file: str,
    folder: str,
    package: str,
    module: str,
    prefix: str,
    pack: str,
    builtin_packs: str,
    project: str,
    manifests: list[str] | None,
) -> list[str]:
    """Run a file unless a sibling has imported it, and return every file of the user's that has been run."""
    disk.project, prefixes[folder] = project, prefix
    for manifest in manifests or ():
        if manifest not in _read:
            try:
                packs.read(manifest)
                _read.add(manifest)
            except ValueError:
                if disk.under(file, os.path.dirname(manifest)):  # a broken one fails its own pack alone
                    raise
    if not pack:  # a pack's conf.py is not loaded
        unused.read_conf(folder)
    enter(folder, package, builtin_packs)
    name = ".".join(filter(None, [packages[folder], module]))
    if "." in module:
        importlib.import_module(name.rpartition(".")[0])
    if not module or name not in sys.modules:
        run(file, name, sys.modules[name] if not module else None)
    files = (vars(loaded).get("__file__") for loaded in list(sys.modules.values()) if isinstance(loaded, ModuleType))
    return [file for file in files if file and faults.is_users(file)]


def run(file: str, name: str, package: ModuleType | None) -> None:
    from importlib.machinery import SourceFileLoader

    source = SourceFileLoader(name, file)  # whatever the letter case of its extension
    spec = importlib.util.spec_from_file_location(name, file, loader=source)
    assert spec
    module = sys.modules[name] = package or importlib.util.module_from_spec(spec)
    module.__file__ = file
    try:
        source.exec_module(module)
    except BaseException:
        if not package:
            del sys.modules[name]
        raise
