# The star import and the submodule import are among the idioms under test.
# ruff: noqa: F401, F403, F405
import asyncio
import dataclasses
import mimetypes
import subprocess
import tempfile
from pathlib import Path

import captain_hook.primitives.nudge
from captain_hook import *
from captain_hook.primitives import nudge
from captain_hook.util.caching import ttl_cache
from cc_transcript.filterspec import TASK_NOTIFICATION_MARKER
from pydantic import BaseModel

SCRATCH = Path(tempfile.gettempdir())


def gives(want, compute, **given):
    @on(Event.PreToolUse, tests={Input(**given): Warn()})
    def check(evt):
        assert (got := compute(evt)) == want, got
        return evt.warn("ok")


class Review(BaseModel):
    bad: bool = False


async def one():
    return 1


def found(evt, **rule):
    return [(node.kind(), node.range().start.index) for node in evt.edit.new.raw.find_all(**rule)]


EDIT = {"file": "a.py", "old": "", "content": "f(f(1)); g(2)"}
gives([("call", 0), ("call", 2)], lambda evt: found(evt, pattern="f($A)"), **EDIT)
gives([("integer", 4), ("integer", 11)], lambda evt: found(evt, kind="integer"), **EDIT)
gives("f(1)", lambda evt: evt.edit.new.raw.find(kind="argument_list").find(pattern="f($A)").text(), **EDIT)
gives(None, lambda evt: evt.edit.new.raw.find(pattern="h($A)"), **EDIT)
gives(1, lambda evt: asyncio.run(one()))
gives("text/html", lambda evt: mimetypes.guess_type("a.html")[0])
gives(b"D", lambda evt: subprocess.check_output(["git", "diff", "-p"]), commands={"git diff": "D"})
gives("a", lambda evt: (evt.ctx.repo_root / "a").name)
gives(True, lambda evt: dataclasses.replace(evt.warn("a"), message="b") == evt.warn("b"))
gives(True, lambda evt: evt.ctx.s.load(Review).bad, state=[Review(bad=True)])
gives(True, lambda evt: evt.llm("Is it?", bool))
gives(True, lambda evt: TASK_NOTIFICATION_MARKER in "<task-notification>x")
gives(2, lambda evt: ttl_cache(60)(lambda n: n + 1)(1))
gives(True, lambda evt: Tool("A") == Tool("A") != Tool("B"))

nudge("m", only_if=[Pattern("g($A)", lang="python")], tests={Input(**EDIT): Warn(), Input(file="a.py"): Allow()})
gate("m", events=Event.Stop | Event.Later, tests={Input(): Block()})
nudge("m", only_if=[Not(condition=Runs("a"))], tests={Input(file=FileFixture()): Warn()})
llm_gate("p", message="m", contexts=[UserMessages()], tests={Input(transcript=[T.user("u")]): Block()})
llm_gate(
    "p",
    message="m",
    response_model=Review,
    verdict=lambda review: review.bad,
    tests={Input(): Allow(), Input(llm={"bad": True}): Block()},
)


@on(Event.Stop, tests={Input(): Warn(system_message="^S")})
def tells_the_user(evt):
    return evt.warn("m", system_message="Seen")
