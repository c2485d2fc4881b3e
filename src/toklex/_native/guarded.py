"""A generator that threads may share. Free-threaded 3.14 crashes when two advance a plain one."""

from collections.abc import Callable, Generator
from threading import Lock
from typing import Any, TypeVar

Item = TypeVar("Item")


class Guarded(Generator[Item, None, None]):
    def __init__(self, generator: Generator[Item, None, None]) -> None:
        self._generator = generator
        self._lock = Lock()

    def send(self, value: None, /) -> Item:
        return self._alone(self._generator.send, value)

    def throw(self, *arguments: Any) -> Item:
        return self._alone(self._generator.throw, *arguments)

    def _alone(self, step: Callable[..., Item], *arguments: object) -> Item:
        if not self._lock.acquire(blocking=False):
            raise ValueError("generator already executing")
        try:
            return step(*arguments)
        finally:
            self._lock.release()
