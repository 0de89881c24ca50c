"""Gives an error that arises during layout the file and line of the node that was being laid out."""

from collections.abc import Iterator
from contextlib import contextmanager

from publisher.document.tables import Node
from publisher.errors import Fault
from publisher.game.model import Model


@contextmanager
def errors_at(node: Node | Model) -> Iterator[None]:
    """Reports a `Fault` that is raised within the block at the place where `node` was written."""
    try:
        yield
    except Fault as fault:
        raise fault.at(node.place) from None
