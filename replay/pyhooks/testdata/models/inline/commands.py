"""The shell model."""

from captain_hook import Command, CommandLine, Event, Input, Warn, on
from captain_hook.util.shell import normalize_executable
from cc_transcript.command import parse_command_line

LINE = "cd é && CI=1 sudo -u dev timeout 30s '/bin/RM' -rf \"a b\" 2>&1 | tee log; echo $(git status)"


@on(Event.PreToolUse, tests={Input(command=LINE): Warn()})
def line(evt):
    line = evt.cmd.line
    assert isinstance(line, CommandLine) and line == evt.command_line and line.raw == evt.cmd.raw == LINE
    assert "tee" in evt.command and evt.command.startswith("cd") and "tee" in line
    assert [c.executable for c in line] == ["cd", "sudo", "tee", "echo", "git"] and len(line) == 5
    assert [op for _, op in line.parts] == ["&&", "|", ";", None, None]
    assert (line.head.argv, line.primary.executable) == (("cd", "é"), "echo")
    assert [(o.index, o.prev_op, o.piped, o.nesting) for o in line.occurrences] == [
        (0, None, False, 0),
        (1, "&&", True, 0),
        (2, "|", True, 0),
        (3, ";", False, 0),
        (4, None, False, 1),
    ]
    assert line.q.runs("echo") and not line.q.runs("cd") and not line.q.runs() and line.q.uses_redirect()
    assert line.q.has_subcommand("status") and not line.q.has_subcommand("git") and line.q.contains_token("git")
    assert evt.cmd.q.any_command(lambda c: c.runs("tee", "log"))
    assert line.splice({0: "true", 2: "cat"}) == LINE.replace("cd é", "true").replace("tee log", "cat")
    try:
        line.splice({4: "x"})
    except ValueError:
        return evt.warn("ok")


@on(Event.PreToolUse, tests={Input(command=LINE): Warn()})
def command(evt):
    sudo = evt.cmd.line.commands[1]
    assert sudo.env == (("CI", "1"),) and sudo.raw.startswith("CI=1 sudo") and sudo.span[0] == len("cd é && ".encode())
    assert [(r.op, r.target, r.fd) for r in sudo.redirects] == [(">&", "1", 2)]
    assert sudo.unwrapped.argv == ("/bin/RM", "-rf", "a b") and sudo.runs("/bin/RM", "-rf") and not sudo.runs("sudo")
    assert [(w.raw, w.value) for w in sudo.unwrapped.words[1:]] == [("-rf", "-rf"), ('"a b"', "a b")]
    assert sudo.matches(r"dev timeout") and sudo.has_arg("^x", "^-r") and not sudo.has_arg("^sudo")
    [rm] = evt.cmd.calls("rm")
    assert (rm.wrappers, rm.args, rm.flags, rm.nested) == (("sudo", "timeout"), ("-rf", "a b"), ("-rf",), False)
    assert len(evt.cmd.calls()) == 5 and evt.cmd.call("git").nested and evt.cmd.call("ls") is None
    programs = [Command.parse(text).program for text in ("uv run pytest", "python3 -m mypy .", "uv sync")]
    assert programs == ["pytest", "mypy", "uv"] and not Command.parse("sudo").unwrapped
    assert parse_command_line("a | b").q.uses_redirect() and not parse_command_line("a; b").q.uses_redirect()
    assert [normalize_executable(word) for word in ("'/bin/RM'", r"\rm", "rm")] == ["rm"] * 3
    return evt.warn("ok")


@on(Event.PreToolUse, tests={Input(file="a.py"): Warn(), Input(command="# a remark"): Warn()})
def nothing(evt):
    line = evt.cmd.line
    assert not line and line.primary is None and line.head is None and evt.cmd.calls() == () and not line.q.runs("x")
    return evt.warn("ok")
