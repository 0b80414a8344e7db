"""Stands in for every name that hooktui lacks, so that a file still loads and only the hooks that use it are lost."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from . import faults, moment

declare_hook: Callable[[Placeholder, dict[str, Any]], None] = lambda placeholder, options: None  # noqa: E731
"""Lists a call such as `new_primitive(only_if=...)` as a hook that is unknown. `standins.install` sets it."""

_in_texts: dict[str, Placeholder] = {}
"""The placeholders that were written into strings, by what was written."""


class Placeholder:
    """A name that hooktui lacks. While files load, any operation on it gives another placeholder. Once events run, any
    operation makes the hook unknown.
    """

    def __init__(self, name: str) -> None:
        self._name, self._site = name, faults.site()

    def _fail(self, *_: object) -> NoReturn:
        faults.unsupported(self._name, self._site)

    def _derive(self, *_: object) -> Any:
        if moment.header:
            self._fail()
        return Placeholder(self._name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        derived = self._derive()
        if "tests" in kwargs or "only_if" in kwargs:
            declare_hook(derived, kwargs)
        return derived

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._derive()

    def __iter__(self) -> Iterator[Any]:
        return iter([self._derive()])

    def __bool__(self) -> bool:
        return self._derive() is not None

    def __eq__(self, other: object) -> bool:
        return self._derive() is not None and self is other

    def __hash__(self) -> int:
        return id(self)

    def __str__(self) -> str:
        self._derive()
        text = f"<unsupported {self._name}>"
        _in_texts[text] = self
        return text

    def __format__(self, spec: str) -> str:
        return str(self)

    def __repr__(self) -> str:
        return self._name

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (type(self._name, (Base,), {"_placeholder": self}),)

    __getitem__ = __or__ = __ror__ = __and__ = __rand__ = __invert__ = __instancecheck__ = _derive
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __floordiv__ = _derive
    __neg__ = __mod__ = __rtruediv__ = __xor__ = __enter__ = __exit__ = _derive
    __lt__ = __le__ = __gt__ = __ge__ = __contains__ = _derive


class Keyword(Placeholder):
    """A keyword that hooktui lacks, such as `Signals(thinking=)`."""


given_keywords: dict[int, tuple[object, Keyword]] = {}
"""The objects that were made with such a keyword, by their id. Each is held, so that its id is not used again."""


class Base:
    """What a class gets when it names a placeholder as its base."""

    _placeholder: Placeholder

    def __init__(self, *args: object, **kwargs: object) -> None:
        self._placeholder._derive()

    def __init_subclass__(cls, **kwargs: object) -> None:
        pass

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __getattr__(self, name: str) -> Any:
        return getattr(self._placeholder, name)


class Lacking(Exception):
    """A declaration holds a value that hooktui cannot take."""

    def __init__(self, placeholder: Placeholder) -> None:
        self.placeholder = placeholder


def reject(value: object) -> None:
    """Raise Lacking if the value is a placeholder, an instance of one, or made from one or with a `Keyword`."""
    if id(value) in given_keywords:
        value = given_keywords[id(value)][1]
    if _in_texts and isinstance(value, str):
        value = next((placeholder for text, placeholder in _in_texts.items() if text in value), None)
    if isinstance(value, Base):
        value = value._placeholder
    if isinstance(value, Placeholder):
        raise Lacking(value)
