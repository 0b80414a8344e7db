"""pydantic where it is installed, and otherwise its substitute."""

from typing import TYPE_CHECKING

__all__ = ["AfterValidator", "BaseModel", "Field"]

if TYPE_CHECKING:
    from .minimodel import AfterValidator, BaseModel, Field
else:
    try:
        from pydantic import AfterValidator, BaseModel, Field
    except ImportError:
        from .minimodel import AfterValidator, BaseModel, Field
