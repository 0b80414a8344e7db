"""Takes hooktui's requests, one at a time: `load` first, and then `decide`, `forget` or `test`."""

from __future__ import annotations

import gc
import os
import traceback
from typing import IO, Any

from . import checks, events, host, inline, limits, models, prompts, registry, release, wire


def load(*, tests: bool, limit: dict[str, Any], **sources: Any) -> dict[str, Any]:
    gc.disable()  # importing makes no garbage worth looking for
    missing = release.missing()
    if missing:
        raise LookupError(f"it has no {missing[0]}")
    for watcher in (checks, prompts, events, models):
        watcher.install()
    if tests:
        release.wrap("loader:import_pack_module", registry.import_once)
    else:  # tests bring their own diff, tasks and flags
        host.install()
    limits.install(**limit)
    registry.limit_imports()
    loaded = registry.load(with_tools=not tests, **sources)
    for hook in registry.hooks:
        checks.watch_when(hook)
    if not tests:
        host.serve_transcripts()
    gc.freeze()
    gc.enable()
    return loaded | {"printed": limits.output.take()}


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    wire.connect(requests, replies)
    handlers: dict[str, Any] = {"load": load, "test": inline.run_tests}
    handlers |= {"decide": events.decide, "forget": events.forget}
    for request in iter(wire.receive, None):
        try:
            wire.send(done=handlers[request.pop("do")](**request))
        except Exception as error:
            wire.send(fault=traceback.format_exception_only(error)[-1].strip().removeprefix("LookupError: "))
    os._exit(0)  # a hook's threads must not keep the process alive
