"""A substitute for pydantic. A value that pydantic would convert or check in a way that this lacks is unknown."""

from __future__ import annotations

import copy
import enum
import inspect
import operator
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import PurePath
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self, Union, get_args, get_origin

from ..bridge import faults

__all__ = [
    "AfterValidator",
    "BaseModel",
    "ConfigDict",
    "Field",
    "ValidationError",
    "computed_field",
    "field_validator",
    "model_validator",
]

ConfigDict = dict

_COLLECTIONS = (list, tuple, set, frozenset, deque)
_DESCRIPTIVE = frozenset({"description", "title", "examples", "json_schema_extra", "arbitrary_types_allowed"})
_BOUNDS: dict[str, Callable[[Any, Any], object]] = {
    "ge": operator.ge,
    "gt": operator.gt,
    "le": operator.le,
    "lt": operator.lt,
    "min_length": lambda value, bound: len(value) >= bound,
    "max_length": lambda value, bound: len(value) <= bound,
}


class ValidationError(ValueError):
    pass


class _Mismatch(Exception):
    """A value is not of its field's type. pydantic might convert it, or refuse it."""


class AfterValidator(NamedTuple):
    func: Callable[[Any], Any]


class FieldInfo:
    def __init__(self, default: Any = ..., *, default_factory: Callable[[], Any] | None = None, **options: Any) -> None:
        self.annotation: Any = Any
        self.default, self.default_factory, self.options = default, default_factory, options
        self.description: str | None = options.get("description")
        self.steps: list[AfterValidator] = []

    def is_required(self) -> bool:
        return self.default is ... and self.default_factory is None

    def get_default(self, *, call_default_factory: bool = False) -> Any:
        if self.default_factory is None:
            return copy.deepcopy(self.default)
        return self.default_factory() if call_default_factory else None

    def check(self, label: str, value: Any) -> Any:
        try:
            value = _convert(self.annotation, value)
        except _Mismatch:
            faults.unsupported(f"{type(value).__name__} for {label} without pydantic")
        for name, bound in self.options.items():
            if name in _BOUNDS and value is not None and not _BOUNDS[name](value, bound):
                raise ValidationError(f"{label}: {value!r} breaks {name}={bound!r}")
        for step in self.steps:
            value = step.func(value)
        return value


Field: Callable[..., Any] = FieldInfo


class _Decorated:
    """A validator or a computed field, which makes the model that holds it unsupported."""

    def __init__(self, *args: object, **options: object) -> None:
        pass

    def __call__(self, function: object) -> Self:
        return self


field_validator = model_validator = computed_field = _Decorated


def _kind(annotation: Any) -> Any:
    return get_origin(annotation) or annotation


def _convert(annotation: Any, value: Any) -> Any:
    kind, args = _kind(annotation), get_args(annotation)
    if kind in (Union, UnionType):
        for option in sorted(args, key=lambda option: _kind(option) is not type(value)):
            try:
                return _convert(option, value)
            except _Mismatch:
                continue
    elif kind is Literal:
        if value in args:
            return value
    elif kind is Annotated:
        return _convert(args[0], value)
    elif kind is Any or not isinstance(kind, type):
        return value
    elif kind in _COLLECTIONS and isinstance(value, _COLLECTIONS):
        if kind is not tuple or not args or args[-1] is ...:
            return kind(_convert(args[0], item) for item in value) if args else kind(value)
        if len(args) == len(value):
            return tuple(map(_convert, args, value))
    elif kind is dict and isinstance(value, Mapping):
        keys, values = args or (Any, Any)
        return {_convert(keys, key): _convert(values, item) for key, item in value.items()}
    elif isinstance(value, kind):
        return value
    elif issubclass(kind, BaseModel) and isinstance(value, Mapping):
        return kind(**value)
    elif kind is float and isinstance(value, int):
        return float(value)
    elif issubclass(kind, PurePath) and isinstance(value, str):
        return kind(value)
    elif issubclass(kind, enum.Enum) and value in [member.value for member in kind]:
        return kind(value)
    raise _Mismatch


def _resolve(owner: type, annotation: Any) -> Any:
    if not isinstance(annotation, str):
        return NoneType if annotation is None else annotation
    names = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    try:
        return _resolve(owner, eval(annotation, names, {owner.__name__: owner}))
    except NameError:  # a local class, or one imported only for type checkers
        return ClassVar if "ClassVar" in annotation else Any


@cache
def _fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """Annotations are read at first use, when the names in them exist."""
    fields: dict[str, FieldInfo] = {}
    options = set(model.model_config) - {"frozen", "extra"}
    for owner in reversed(model.__mro__):
        if any(isinstance(member, _Decorated) or name == "model_post_init" for name, member in vars(owner).items()):
            faults.unsupported(f"the validators of {model.__name__} without pydantic")
        if owner is BaseModel or not issubclass(owner, BaseModel):
            continue
        for name, written in inspect.get_annotations(owner).items():
            annotation = _resolve(owner, written)
            if name.startswith("_") or name == "model_config" or _kind(annotation) is ClassVar:
                continue
            fields[name] = _field(annotation, vars(owner).get(name, ...))
            options |= fields[name].options.keys() - _BOUNDS.keys()
    for option in sorted(options - _DESCRIPTIVE):
        faults.unsupported(f"{option}= in {model.__name__} without pydantic")
    return fields


def _field(annotation: Any, assigned: Any) -> FieldInfo:
    field = FieldInfo()
    field.annotation, *marks = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    for mark in (*marks, assigned if isinstance(assigned, FieldInfo) else FieldInfo(assigned)):
        if isinstance(mark, AfterValidator):
            field.steps.append(mark)
        elif isinstance(mark, FieldInfo):
            field.options |= mark.options
            field.description = mark.description or field.description
            if not mark.is_required():
                field.default, field.default_factory = mark.default, mark.default_factory
    return field


def _dump(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return {name: _dump(item) for name, item in value}
    if isinstance(value, dict):
        return {key: _dump(item) for key, item in value.items()}
    return type(value)(map(_dump, value)) if type(value) in _COLLECTIONS else value


class _Meta(type):
    @property
    def model_fields(cls) -> dict[str, FieldInfo]:
        return _fields(cls)

    if not TYPE_CHECKING:

        def __getattr__(cls, name: str) -> Any:
            if name.startswith("model_") or name in ("dict", "json", "copy", "parse_obj", "parse_raw", "schema"):
                faults.unsupported(f"BaseModel.{name} without pydantic")
            raise AttributeError(f"{cls.__name__!r} object has no attribute {name!r}")


class BaseModel(metaclass=_Meta):
    model_config: ClassVar[Mapping[str, Any]] = {}

    def __init_subclass__(cls, **config: Any) -> None:
        layers = [vars(owner).get("model_config", {}) for owner in reversed(cls.__mro__)]
        cls.model_config = {key: value for layer in (*layers, config) for key, value in layer.items()}

    def __init__(self, /, **values: Any) -> None:
        model = type(self)
        for name, field in _fields(model).items():
            label = f"{model.__name__}.{name}"
            if name in values:
                vars(self)[name] = field.check(label, values.pop(name))
            elif field.is_required():
                raise ValidationError(f"{label} is required")
            else:
                vars(self)[name] = field.get_default(call_default_factory=True)
        if values and self.model_config.get("extra") == "forbid":
            raise ValidationError(f"{model.__name__} has no field {min(values)!r}")
        if self.model_config.get("extra") == "allow":
            vars(self).update(values)

    def __setattr__(self, name: str, value: Any) -> None:
        if self.model_config.get("frozen"):
            raise ValidationError(f"{type(self).__name__} is frozen")
        declared = name in vars(self) or name.startswith("_") or hasattr(type(self), name)
        if not declared and self.model_config.get("extra") != "allow":
            raise ValueError(f"{type(self).__name__} has no field {name!r}")
        super().__setattr__(name, value)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            return _fields(type(self)) if name == "model_fields" else _Meta.__getattr__(type(self), name)

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return ((name, value) for name, value in vars(self).items() if not name.startswith("_"))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        if not self.model_config.get("frozen"):
            raise TypeError(f"unhashable type: {type(self).__name__!r}")
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self)})"

    def __str__(self) -> str:
        return " ".join(f"{name}={value!r}" for name, value in self)

    @classmethod
    def model_validate(cls, obj: Any) -> Self:
        if not isinstance(obj, cls | Mapping):
            raise ValidationError(f"{cls.__name__} needs a dict, not {type(obj).__name__}")
        return cls(**obj) if isinstance(obj, Mapping) else obj

    @classmethod
    def model_construct(cls, /, **values: Any) -> Self:
        made = cls.__new__(cls)
        for name, field in _fields(cls).items():
            if name in values or not field.is_required():
                vars(made)[name] = values[name] if name in values else field.get_default(call_default_factory=True)
        return made

    def model_dump(self, **options: Any) -> dict[str, Any]:
        for name in options:
            faults.unsupported(f"model_dump({name}=) without pydantic")
        return dict(_dump(self))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        made = copy.deepcopy(self) if deep else copy.copy(self)
        vars(made).update(update or {})
        return made
