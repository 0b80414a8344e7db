"""State, and models with or without pydantic."""

from __future__ import annotations

from typing import ClassVar, Literal

from captain_hook import Deque, DurableState, Event, HooksSettings, Input, Warn, on, session_state, workflow_state
from pydantic import BaseModel, Field


class Step(BaseModel):
    name: str
    weight: float = 1


@session_state
class Plan(BaseModel):
    LIMIT: ClassVar[int] = 3
    steps: list[Step] = Field(default_factory=list)
    tags: set[str] = set()
    owner: str | None = None
    phase: Literal["draft", "done"] = "draft"
    tries: int = Field(0, ge=0)


@workflow_state("review")
class Review(BaseModel):
    rounds: int = 0


class Flagged(DurableState, scope="global"):
    paths: Deque[2]


class Settings(HooksSettings):
    limit: int = 5


def refused(function):
    try:
        function()
    except ValueError:
        return True
    return False


@on(Event.Stop, tests={Input(): Warn()})
def models(evt):
    plan = Plan(steps=[{"name": "a", "weight": 2}], tags=["x"], stray=1)
    assert plan.steps == [Step(name="a", weight=2.0)] and plan.tags == {"x"} and Plan().tags is not Plan().tags
    assert repr(plan.steps[0]) == "Step(name='a', weight=2.0)" and Plan.LIMIT == 3
    assert list(Plan.model_fields) == ["steps", "tags", "owner", "phase", "tries"]
    assert plan.model_dump()["steps"] == [{"name": "a", "weight": 2.0}]
    assert Plan.model_validate(plan.model_dump()) == plan
    assert plan.model_copy(update={"owner": "me"}).owner == "me" and plan.owner is None
    assert refused(Step) and refused(lambda: Plan(tries=-1)) and refused(lambda: setattr(plan, "stray", 1))
    assert Settings().limit == 5
    return evt.warn("ok")


@on(Event.Stop, tests={Input(): Warn(), Input(): Warn()})
def store(evt):
    s = evt.ctx.s
    assert s.once("a") and not s.once("a") and s.once("a", scope="other")
    assert s.unseen(["b", "a", "c", "b"]) == ["b", "c"] and s.unseen(["c"]) == []
    assert s[Plan].get() is None and s[Plan].get(Plan(owner="x")).owner == "x" and s.load(Plan) == Plan()
    s[Plan].set(plan := Plan(owner="me"))
    plan.owner = s.load(Plan).owner = "not stored"
    with s[Plan].mutate() as stored:
        stored.steps.append(Step(name="a"))

    def abandon():
        with s[Plan].mutate() as stored:
            stored.steps.clear()
            raise ValueError

    assert refused(abandon) and s.load(Plan) == Plan(owner="me", steps=[Step(name="a")])
    s[Plan].delete()
    assert s[Plan].get() is None and Plan in s.tracked_models()
    return evt.warn("ok")


@on(Event.Stop, tests={Input(): Warn(), Input(): Warn()})
def stored_models(evt):
    assert Review.load(evt).rounds == 0 and not Flagged.load(evt).paths
    Review(rounds=2).save(evt)
    for path in "abc":
        with Flagged.mutate(evt) as flagged:
            flagged.paths.append(path)
    assert evt.ctx.s.load(Review).rounds == 2 and list(Flagged.load(evt).paths) == ["b", "c"]
    Review.reset(evt)
    assert Review.load(evt).rounds == 0
    return evt.warn("ok")
