"""Each hook asks for something that the models lack, and would swallow an ordinary exception."""

from captain_hook import Event, on
from cc_transcript.command import parse_command_line


def lacking(name, read):
    def handler(evt):
        try:
            read(evt)
        except Exception:
            return evt.warn("swallowed")

    handler.__name__ = name
    on(Event.Stop)(handler)


lacking("Session.subagents", lambda evt: evt.ctx.t.subagents)
lacking("ToolUse.ref", lambda evt: getattr(evt.ctx.t.tool_calls.first(), "ref", None))
lacking("has_skill(scope=)", lambda evt: evt.ctx.t.has_skill("a", scope="turn"))
lacking("Command.prefix", lambda evt: parse_command_line("ls").primary.prefix)
lacking("Call.targets", lambda evt: type(evt.cmd)("rm a").call("rm").targets)
lacking("SessionStore.tracked_paths", lambda evt: evt.ctx.s.tracked_paths())
lacking("Tasks.for_session", lambda evt: evt.tasks.for_session("a"))
