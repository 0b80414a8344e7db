"""Typed calls, files and syntax trees."""

import os
from pathlib import Path

from captain_hook import COMMENT_TYPES, Event, FileFixture, Input, Match, Warn, on
from captain_hook.ast_grep import lang_for_path
from captain_hook.langs import LANG_GLOBS
from cc_transcript import tools


def typed(tool, expected, **fields):
    return {Input(tool=tool, tool_input=fields): Warn(pattern=f"^{expected}$")}


@on(
    Event.PreToolUse,
    tests=typed("Execute", "bash ls 5", command="ls -l", timeout=5)
    | typed("Edit", "edit a b True", file_path="f", old_string="a", new_string="b", replace_all=True)
    | typed("Edit", "other Edit None", file_path="f", old_string="a", new_string=1)
    | typed("MultiEdit", "multi a b", file_path="f", edits=[{"old_string": "a", "new_string": "b"}])
    | typed("Create", "write f x", file_path="f", content="x")
    | typed("NotebookEdit", "notebook n x", notebook_path="n", new_source="x")
    | typed("Read", "read 3 None", file_path="f", offset=3)
    | typed("Agent", "task go Explore None", prompt="go", subagent_type="Explore")
    | typed("Workflow", "workflow None w.js", script_path="w.js")
    | typed("Skill", "skill review now", skill="review", args="now")
    | typed("TaskCreate", "create Ship", subject="Ship")
    | typed("TaskUpdate", "update 2 completed", task_id="2", status="completed")
    | typed("mcp__fs__Read", "other mcp__fs__Read None", file_path="f"),
)
def calls(evt):
    assert evt.input.raw == evt._tool_input and evt.as_input(type(evt.input)) == evt.input
    match evt.input:
        case tools.BashCall(command_line=line, timeout=timeout):
            return evt.warn(f"bash {line.head.executable} {timeout}")
        case tools.EditCall(old=old, new=new, replace_all=everywhere):
            return evt.warn(f"edit {old} {new} {everywhere}")
        case tools.MultiEditCall(edits=[span]):
            return evt.warn(f"multi {span.old} {span.new}")
        case tools.WriteCall(file_path=path, content=content):
            return evt.warn(f"write {path} {content}")
        case tools.NotebookEditCall(notebook_path=path, new_source=source):
            return evt.warn(f"notebook {path} {source}")
        case tools.ReadCall(offset=offset, limit=limit):
            return evt.warn(f"read {offset} {limit}")
        case tools.TaskCall(prompt=prompt, agent_type=kind, model=model):
            return evt.warn(f"task {prompt} {kind} {model}")
        case tools.WorkflowCall(script=script, script_path=path):
            return evt.warn(f"workflow {script} {path}")
        case tools.SkillCall(skill=skill, args=args):
            return evt.warn(f"skill {skill} {args}")
        case tools.TaskCreateCall(subject=subject):
            return evt.warn(f"create {subject}")
        case tools.TaskUpdateCall(task_id=number, status=status):
            return evt.warn(f"update {number} {status}")
        case tools.OtherCall(name=name):
            return evt.warn(f"other {name} {getattr(evt.input, 'file_path', None)}")


@on(Event.PreToolUse, tests={Input(file=FileFixture(name="cart_test.go", content="package cart\n")): Warn()})
def file(evt):
    file = evt.file
    assert isinstance(file.path, Path) and file == file.path and os.fspath(file) == str(file) == str(file.path)
    assert (file.name, file.stem, file.suffix) == ("cart_test.go", "cart_test", ".go")
    assert file.is_test and file.is_file()
    assert file.matches("*.py", "cart_*") and not file.matches("*.py")
    assert file.under(file.parent.name + "/") and not file.under("src/")
    assert file.contains(r"^package\s") and not file.contains("func")
    return evt.warn("ok")


OLD, NEW = "print(1)\n", "print(1)\ns = '€'  # why\nprint(\n  s)\n"


@on(Event.PreToolUse, tests={Input(file="a.py", old=OLD, content=NEW): Warn()})
def syntax(evt):
    edit = evt.edit
    assert (edit.old_text, edit.new_text, edit.lang) == (OLD, NEW, "py")
    assert edit.matches("print(1)") and not edit.matches("exit($$$)")
    assert edit.introduced("print($$$)") == [Match(3, 4, "print(\n  s)")]
    [comment] = [node.raw for node in edit.new.descendants() if node.raw.kind() in COMMENT_TYPES]
    start, end = comment.range().start, comment.range().end
    assert (comment.text(), start.line, start.column, NEW[start.index : end.index]) == ("# why", 1, 9, "# why")
    call = next(node for node in edit.new.descendants() if node.kind == "call")
    assert [node.text for node in call.descendants()] == ["print", "(1)", "(", "1", ")"]
    assert [child.kind() for child in call.raw.children()] == ["identifier", "argument_list"]
    assert call.raw.children()[0].parent() == call.raw and edit.old.raw.parent() is None and edit.old.kind == "module"
    assert (lang_for_path(Path("A.TSX")), lang_for_path("a.txt")) == ("tsx", None) and "*.go" in LANG_GLOBS["go"]
    return evt.warn("ok")


@on(
    Event.Stop,
    tests={
        Input(tasks=[{"id": "1", "status": "completed"}, {"id": "2", "subject": "Ship"}]): Warn(pattern="False Ship$"),
        Input(): Warn(pattern="True$"),
    },
)
def tasks(evt):
    return evt.warn(" ".join([str(evt.tasks.all_completed), *(task.subject for task in evt.tasks.open)]))
