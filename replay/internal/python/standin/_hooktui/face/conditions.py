"""Conditions. The built-in ones only hold their arguments: hooktui tests them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from types import GenericAlias
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar, get_args, runtime_checkable

from ..bridge import go
from ..bridge.declarations import label, overrides, plain, report_lacking, report_unknown
from ..bridge.placeholders import Lacking, reject
from ..bridge.strict import lack
from ..host import packs
from .callbacks import predicate

if TYPE_CHECKING:
    from ..session.shell import CommandLine
    from .events import BaseHookEvent

__all__ = """
    Agent AllEditsUnder And Commits Content CustomCommandLineCondition CustomCondition CustomInputTypeCondition
    EditedSource FilePath FreshSession FromSubagent FromTeammate Headless InPlanMode LambdaCondition Not Or Pattern
    RanCommand ReadFile Redirects Regex RewritingExistingPlan Runs ScratchPath SkipPermissions SourceEdits TestFile Tool
    ToolInput TouchedFile UsedSkill UsedTool UserSaid Waiting WorkflowScript
""".split()  # fmt: skip

RegexLike = str | re.Pattern[str]
Given = TypeVar("Given")


@runtime_checkable
class CustomCondition(Protocol):
    def check(self, evt: BaseHookEvent) -> bool: ...


class CustomCommandLineCondition:
    def check(self, evt: BaseHookEvent) -> bool:
        return bool(line := evt.command_line) and self.check_command_line(evt, line)  # type: ignore[arg-type]

    def check_command_line(self, evt: BaseHookEvent, line: CommandLine) -> bool:
        raise NotImplementedError


class CustomInputTypeCondition:
    __class_getitem__: ClassVar[Any] = classmethod(GenericAlias)

    def check(self, evt: BaseHookEvent) -> bool:
        kind = next(args[0] for base in getattr(self, "__orig_bases__", ()) if (args := get_args(base)))
        return (call := evt.as_input(kind)) is not None and self.check_input(evt, call)

    def check_input(self, evt: BaseHookEvent, call: Any) -> bool:
        raise NotImplementedError


class LambdaCondition:
    def __init__(self, fn: Callable[[BaseHookEvent], object], **extra: object) -> None:
        report_unknown(type(self).__name__, extra, self)
        self.fn = fn

    def check(self, evt: BaseHookEvent) -> bool:
        return bool(self.fn(evt))


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Builtin:
    def __init__(self, **extra: object) -> None:
        self._hold(extra)

    def _hold(self, extra: dict[str, object], /, **arguments: object) -> None:
        report_unknown(type(self).__name__, extra, self)
        self._arguments = {key: value for key, value in arguments.items() if value is not None}
        vars(self).update(arguments)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        given = ", ".join(f"{key}={value!r}" for key, value in getattr(self, "_arguments", {}).items())
        return f"{type(self).__name__}({given})"

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            lack(self, name)

    def _declared(self) -> dict[str, Any]:
        ours = next(kind for kind in type(self).__mro__ if kind.__module__ == __name__)
        arguments = plain(self._arguments)
        if ours in (Tool, UsedTool):
            arguments["names"] = packs.widen(arguments["names"])
        return {snake_case(ours.__name__): arguments}

    def check(self, evt: BaseHookEvent) -> bool:
        try:
            return bool(go.ask("check", condition=self._declared()))
        except Lacking as error:
            error.placeholder._fail()


def checked(regex: Given) -> Given:
    """Return the regex unchanged. A bad one raises here, so that the error names the line of the hook file."""
    if isinstance(regex, str):
        re.compile(regex)
    return regex


class Tool(Builtin):
    EditTools: ClassVar[Tool]

    def __init__(self, *names: str, **extra: object) -> None:
        self._hold(extra, names=names)


Tool.EditTools = Tool("Edit", "MultiEdit", "NotebookEdit", "Write")


class Agent(Builtin):
    def __init__(self, *names: str, **extra: object) -> None:
        self._hold(extra, names=names)


class FilePath(Builtin):
    def __init__(self, *globs: str, project_only: bool | None = None, **extra: object) -> None:
        self._hold(extra, globs=globs, project_only=project_only)


class TestFile(Builtin):
    def __init__(self, project_only: bool | None = None, **extra: object) -> None:
        self._hold(extra, project_only=project_only)


class Content(Builtin):
    def __init__(
        self, pattern: RegexLike = "", project_only: bool | None = None, regex: RegexLike = "", **extra: object
    ) -> None:
        self._hold(extra, regex=checked(pattern or regex), project_only=project_only)


class Pattern(Builtin):
    def __init__(
        self, pattern: str, lang: str | None = None, project_only: bool | None = None, **extra: object
    ) -> None:
        if isinstance(lang, str):
            lang = go.ask("syntax.key", name=lang)
        self._hold(extra, pattern=pattern, lang=lang, project_only=project_only)


class SourceEdits(Builtin):
    def __init__(
        self,
        lang: str | None = None,
        include_tests: bool | None = None,
        paths: str | Sequence[str] | None = None,
        project_only: bool | None = None,
        **extra: object,
    ) -> None:
        self._hold(extra, lang=lang, include_tests=include_tests, paths=paths, project_only=project_only)


class ToolInput(Builtin):
    def __init__(self, field: str | None = None, regex: RegexLike = "", /, **regexes: RegexLike) -> None:
        self._hold({}, **{key: checked(value) for key, value in ({field: regex} if field else regexes).items()})


class WorkflowScript(Builtin):
    def __init__(self, pattern: RegexLike | None = None, **regexes: RegexLike) -> None:
        self._hold({}, pattern=pattern and checked(pattern), **{key: checked(value) for key, value in regexes.items()})


class Command(Builtin):
    def __init__(self, pattern: RegexLike, **extra: object) -> None:
        self._hold(extra, regex=checked(pattern))


class Runs(Builtin):
    def __init__(self, *argv: str, **extra: object) -> None:
        self._hold(extra, argv=argv)


class Commits(Builtin):
    def __init__(self, suffix: str, **extra: object) -> None:
        self._hold(extra, suffix=suffix)


class Regex:
    def __init__(self, pattern: RegexLike, **extra: object) -> None:
        self.pattern, self.extra = checked(pattern), extra


class RanCommand(Builtin):
    def __init__(self, *argv: str | Regex, subagents: bool | None = None, **extra: object) -> None:
        if argv and isinstance(argv[0], Regex):
            self._hold(extra | argv[0].extra, regex=argv[0].pattern, subagents=subagents)
        else:
            self._hold(extra, argv=argv, subagents=subagents)


class Globs(Builtin):
    def __init__(self, *globs: str, subagents: bool | None = None, **extra: object) -> None:
        self._hold(extra, globs=globs, subagents=subagents)


class Used(Builtin):
    def __init__(self, *names: str, subagents: bool | None = None, scope: str | None = None, **extra: object) -> None:
        self._hold(extra, names=names, subagents=subagents, scope=scope)


class UserSaid(Builtin):
    def __init__(self, *regexes: RegexLike, scope: str | None = None, **extra: object) -> None:
        self._hold(extra, regexes=[checked(regex) for regex in regexes], scope=scope)


class AllEditsUnder(Builtin):
    def __init__(self, *prefixes: str, **extra: object) -> None:
        self._hold(extra, prefixes=prefixes)


# fmt: off
class TouchedFile(Globs): ...
class ReadFile(Globs): ...
class UsedSkill(Used): ...
class UsedTool(Used): ...
class EditedSource(Builtin): ...
class FreshSession(Builtin): ...
class FromSubagent(Builtin): ...
class FromTeammate(Builtin): ...
class Headless(Builtin): ...
class InPlanMode(Builtin): ...
class Redirects(Builtin): ...
class RewritingExistingPlan(Builtin): ...
class ScratchPath(Builtin): ...
class SkipPermissions(Builtin): ...
class Waiting(Builtin): ...
# fmt: on


class Junction:
    def __init__(self, *conditions: CustomCondition, **extra: object) -> None:
        report_unknown(type(self).__name__, extra, self)
        self.conditions = conditions


class Or(Junction):
    def check(self, evt: BaseHookEvent) -> bool:
        return any(condition.check(evt) for condition in self.conditions)


class And(Junction):
    def check(self, evt: BaseHookEvent) -> bool:
        return all(condition.check(evt) for condition in self.conditions)


class Not(Junction):
    def __init__(self, condition: CustomCondition, **extra: object) -> None:
        super().__init__(condition, **extra)
        self.condition = condition

    def check(self, evt: BaseHookEvent) -> bool:
        return not self.condition.check(evt)


def declare(condition: Any) -> dict[str, Any]:
    """Turn a condition into data for Go. One that the user wrote becomes a callback."""
    try:
        reject(condition)
        if isinstance(condition, Builtin) and not overrides(condition, "check"):
            return condition._declared()
    except Lacking as error:
        report_lacking(error.placeholder)
        return predicate(error.placeholder._fail, repr(error.placeholder))
    if type(condition) in (Or, And, Not):
        return {type(condition).__name__.lower(): declare_all(condition.conditions)}
    if isinstance(condition, LambdaCondition):
        return predicate(condition.check, label(condition.fn))
    if isinstance(condition, type) or not callable(getattr(condition, "check", None)):
        raise TypeError(f"{condition!r} is not a condition")
    return predicate(condition.check, f"{type(condition).__name__}()")


def declare_all(conditions: Iterable[Any] | None) -> list[dict[str, Any]]:
    return [declare(condition) for condition in conditions or ()]
