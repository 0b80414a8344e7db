"""Hooks that misbehave at a prompt, between two that do not. The prompt is "FOLDER PORT", both of them the test's."""

import os
import socket
import subprocess
from pathlib import Path

from captain_hook import Event, on


@on(Event.UserPromptSubmit, max_fires=1)
def first(evt):
    return evt.warn("First.")


@on(Event.UserPromptSubmit)
def hangs(evt):
    while True:
        pass


@on(Event.UserPromptSubmit)
def crashes(evt):
    os._exit(3)


@on(Event.UserPromptSubmit)
def floods(evt):
    while True:
        print("x" * 1000)


@on(Event.UserPromptSubmit)
def raises(evt):
    raise KeyError("no such key")


@on(Event.UserPromptSubmit)
def writes(evt):
    for path in (Path.home() / "trace", Path(evt.user_prompt.split()[0], "trace")):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("x")


@on(Event.UserPromptSubmit)
def starts(evt):
    subprocess.run(["touch", Path.home() / "touched"], check=True)


@on(Event.UserPromptSubmit)
def connects(evt):
    socket.create_connection(("127.0.0.1", int(evt.user_prompt.split()[1])), timeout=1)


@on(Event.UserPromptSubmit)
def last(evt):
    return evt.warn("Last.")
