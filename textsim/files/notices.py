"""What readers tell the user. A file that is read again, or in another process, holds it back."""

import logging
from collections.abc import Iterator
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Notice(NamedTuple):
    level: int
    kind: str
    message: str


_held: ContextVar[list[Notice] | None] = ContextVar("held", default=None)


def logger(name: str) -> logging.Logger:
    (log := logging.getLogger(name)).addFilter(_is_told)
    return log


def quietly(items: Iterator[Item], notices: list[Notice] | None = None) -> Iterator[Item]:
    """The items. What is logged while they are made goes to the list, or is dropped."""
    while True:
        token = _held.set([] if notices is None else notices)
        try:
            item = next(items)
        except StopIteration:
            return
        finally:
            _held.reset(token)
        yield item


def _is_told(record: logging.LogRecord) -> bool:
    if (held := _held.get()) is not None:
        held.append(Notice(record.levelno, str(record.msg), record.getMessage()))
    return held is None
