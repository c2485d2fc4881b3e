"""Decorators that only the linker reads. Unmarked code in a compiled module is seen by C alone."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Marked = TypeVar("Marked")


def public(marked: "Marked") -> "Marked":
    """Users call this function, or this class's methods, with arguments of any type."""
    return marked


def shared(marked: "Marked") -> "Marked":
    """Uncompiled modules call this function, or make this class and read its fields."""
    return marked


def acyclic(marked: "Marked") -> "Marked":
    """No reference cycle passes through this class, so the collector need not know of it."""
    return marked
