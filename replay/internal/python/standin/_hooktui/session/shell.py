"""A read-only view of a command line that Go has parsed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from ..bridge import faults
from ..bridge.go import ask
from ..bridge.strict import Strict

__all__ = [
    "Call",
    "Cmd",
    "Command",
    "CommandLine",
    "CommandLineQuery",
    "Occurrence",
    "Redirect",
    "Word",
    "normalize_executable",
    "parse_command_line",
]

_LAUNCHERS = {("uv", "run"), ("python", "-m"), ("python3", "-m")}


@dataclass(frozen=True)
class Redirect(Strict):
    op: str
    target: str
    fd: int | None = None


@dataclass(frozen=True)
class Word(Strict):
    raw: str
    value: str | None  # None when only the shell could tell


@dataclass(frozen=True)
class Command(Strict):
    """A simple command."""

    raw: str
    executable: str
    args: tuple[str, ...]
    env: tuple[tuple[str, str], ...] = ()
    redirects: tuple[Redirect, ...] = ()
    span: tuple[int, int] | None = field(default=None, compare=False, repr=False)
    words: tuple[Word, ...] = field(default=(), compare=False, repr=False)
    _wrapping: int = field(default=0, compare=False, repr=False)  # how many leading words belong to wrappers

    @staticmethod
    def parse(raw: str) -> Command | None:
        return parse_command_line(raw).primary

    @property
    def argv(self) -> tuple[str, ...]:
        return (self.executable, *self.args) if self else ()

    @property
    def env_dict(self) -> dict[str, str]:
        return dict(self.env)

    @property
    def unwrapped(self) -> Command:
        if not (skip := self._wrapping):
            return self
        executable, *args = self.argv[skip:] or ("",)
        return replace(self, executable=executable, args=tuple(args), words=self.words[skip:], _wrapping=0)

    @property
    def program(self) -> str:
        argv = self.argv
        return argv[2] if len(argv) > 2 and argv[:2] in _LAUNCHERS else self.executable

    def runs(self, *argv: str) -> bool:
        return len(argv) > 0 and self.argv[self._wrapping : self._wrapping + len(argv)] == argv

    def matches(self, pattern: str) -> bool:
        return re.search(pattern, str(self)) is not None

    def has_arg(self, *patterns: str) -> bool:
        return any(re.search(pattern, arg) for arg in self.args for pattern in patterns)

    def __bool__(self) -> bool:
        return self.executable != ""

    def __str__(self) -> str:
        return " ".join(self.argv) or self.raw

    def __contains__(self, text: str) -> bool:
        return text in str(self)


def _command(parsed: Mapping[str, Any]) -> Command:
    executable, *args = parsed["argv"] or [""]
    return Command(
        parsed["raw"],
        executable,
        tuple(args),
        tuple((name, value) for name, value in parsed["env"]),
        tuple(Redirect(*redirect) for redirect in parsed["redirects"]),
        parsed["span"] and tuple(parsed["span"]),
        tuple(Word(*word) for word in parsed["words"]),
        parsed["skip"],
    )


class Occurrence(Strict):
    """A command at its place in a line."""

    def __init__(self, line: CommandLine, index: int, parsed: Mapping[str, Any]) -> None:
        self.line, self.index, self.command = line, index, _command(parsed)
        self.next_op: str | None = parsed["next_op"]
        self.piped: bool = parsed["piped"]
        self.nesting: int = parsed["nesting"]
        self._name: str = parsed["name"]
        self._wrappers: tuple[str, ...] = tuple(parsed["wrappers"])

    @property
    def prev_op(self) -> str | None:
        return self.line.occurrences[self.index - 1].next_op if self.index else None


class CommandLine(Strict):
    """The simple commands of a line, in order."""

    def __init__(self, raw: str) -> None:
        parsed = ask("shell.parse", text=raw) if raw else {"commands": [], "primary": None}
        self.raw = raw
        self.occurrences = tuple(Occurrence(self, i, command) for i, command in enumerate(parsed["commands"]))
        self.commands = tuple(occurrence.command for occurrence in self.occurrences)
        self.parts = tuple((occurrence.command, occurrence.next_op) for occurrence in self.occurrences)
        self.head = self.commands[0] if self.commands else None
        self.primary: Command | None = None if parsed["primary"] is None else self.commands[parsed["primary"]]

    @staticmethod
    def parse(raw: str) -> CommandLine:
        return parse_command_line(raw)

    @property
    def q(self) -> CommandLineQuery:
        return CommandLineQuery(self)

    def splice(self, replacements: Mapping[int, str]) -> str:
        """The line with the commands at these indexes replaced."""
        text = self.raw.encode()
        limit = len(text)
        for index in sorted(replacements, reverse=True):
            span = self.commands[index].span
            if span is None or span[1] > limit:
                raise ValueError(f"command {index} has no span of its own in the line")
            text, limit = text[: span[0]] + replacements[index].encode() + text[span[1] :], span[0]
        return text.decode()

    def __iter__(self) -> Iterator[Command]:
        return iter(self.commands)

    def __len__(self) -> int:
        return len(self.commands)

    def __contains__(self, text: str) -> bool:
        return text in self.raw

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CommandLine) and self.raw == other.raw

    def __hash__(self) -> int:
        return hash(self.raw)

    def __str__(self) -> str:
        return self.raw

    def __repr__(self) -> str:
        return f"CommandLine({self.raw!r})"


@dataclass(frozen=True)
class CommandLineQuery(Strict):
    line: CommandLine

    def runs(self, *argv: str) -> bool:
        return self.line.primary is not None and self.line.primary.runs(*argv)

    def any_command(self, pred: Callable[[Command], object]) -> bool:
        return any(map(pred, self.line))

    def has_subcommand(self, name: str) -> bool:
        return self.any_command(lambda command: name in command.args)

    def contains_token(self, token: str) -> bool:
        return self.any_command(lambda command: token in command.argv)

    def uses_redirect(self) -> bool:
        return any(o.command.redirects or o.next_op == "|" for o in self.line.occurrences)


class Call(Strict):
    """A command as the program behind its wrappers sees it."""

    def __init__(self, cmd: Cmd, occurrence: Occurrence) -> None:
        self.cmd, self.occurrence = cmd, occurrence
        self.source, self.command = occurrence.command, occurrence.command.unwrapped
        self.name, self.wrappers = occurrence._name, occurrence._wrappers
        self.args, self.redirects = self.command.args, self.command.redirects
        self.nested, self.spliceable = occurrence.nesting > 0, self.source.span is not None

    @property
    def flags(self) -> tuple[str, ...]:
        """The options before any `--`."""
        words = [word.raw if word.value is None else word.value for word in self.command.words[1:]]
        if "--" in words:
            words = words[: words.index("--")]
        flags = tuple(word for word in words if word.startswith("-") and word != "-")
        if self.name == "git" and words and (words[0] in flags or {"-C", "-c"} & {*flags}):
            faults.unsupported("Call.flags with git's global options")
        return flags


class Cmd(str, Strict):
    """An event's command. Older releases gave the text alone, so it is that text too."""

    @classmethod
    def parse(cls, text: str) -> Cmd:
        return cls(text)

    @property
    def raw(self) -> str:
        return str(self)

    @property
    def line(self) -> CommandLine:
        return parse_command_line(self.raw)

    @property
    def q(self) -> CommandLineQuery:
        return self.line.q

    def calls(self, name: str | None = None) -> tuple[Call, ...]:
        return tuple(Call(self, o) for o in self.line.occurrences if name in (None, o._name))

    def call(self, name: str) -> Call | None:
        return next(iter(self.calls(name)), None)


@lru_cache(maxsize=256)
def parse_command_line(raw: str) -> CommandLine:
    return CommandLine(str(raw))


@lru_cache(maxsize=1024)
def normalize_executable(raw: str) -> str:
    return str(ask("shell.name", word=raw))
