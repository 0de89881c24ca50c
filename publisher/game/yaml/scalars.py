"""Reads a YAML node as a text, a number, a flag or an id, and says how to mend one that is something else."""

import re
from typing import Any

from publisher.errors import Fault, quote
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, scalar, sequence
from publisher.game.yaml.syntax_errors import in_quotes
from publisher.sanitize import without_break_hints

FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_NO_NESTING = "Lists cannot be nested: give each inner list a row or a key of its own."


def text_of(node: Node) -> Scalar:
    """Returns a node that is one text. Otherwise it raises a `Fault` that says how YAML came to read it so."""
    if isinstance(node, Scalar):
        return node
    if isinstance(node, MapNode) and len(node) == 1:
        ((key, value),) = node.items()
        if isinstance(value, Scalar):
            line = f"{key}: {value}"
            raise Fault(f"The colon in {quote(line)} makes it a key and a value.", f"Write: {in_quotes(line)}")
    if isinstance(node, ListNode) and all(isinstance(item, Scalar) for item in node):
        line = f"[{', '.join(map(str, node))}]"
        raise Fault(f"The brackets of {quote(line)} make it a list, and text is needed.", f"Write: {in_quotes(line)}")
    if isinstance(node, ListNode) and any(isinstance(item, ListNode) for item in node):
        raise Fault("There is a list inside a list here.", _NO_NESTING)
    cure = "Check the indent of these lines. If they are text, put a | after the key above them."
    raise Fault("One piece of text is needed here, not a list or `key: value` lines.", cure)


def number_of(text: str, kind: type[int] | type[float] = int) -> Any:
    """Returns the number of this kind that a text spells in digits, with any sort of minus sign."""
    digits = without_break_hints(text).strip().replace("−", "-").replace("–", "-")
    if not digits:
        raise Fault("A number is missing here.", "Write it in digits, like 3.")
    if not re.fullmatch(r"[+-]?\d{1,12}" + (r"(\.\d{1,12})?" if kind is float else ""), digits):
        raise Fault(f"{quote(text)} is not a {'whole ' if kind is int else ''}number.", "Write it in digits, like 3.")
    return kind(digits)


def flag_of(text: str) -> bool:
    if (flag := (FLAGS | {"on": True, "off": False}).get(without_break_hints(text).lower())) is None:
        raise Fault(f"{quote(text)} is not yes or no.", "Write yes or no.")
    return flag


def as_ids(node: Node) -> Any:
    """Returns a text, a list's texts or a mapping's keys without typesetting hints, such as soft hyphens."""
    if isinstance(node, Scalar):
        return node if (text := without_break_hints(node)) == node else scalar(text, node.place)
    if isinstance(node, ListNode):
        return sequence(map(as_ids, node), node.place)
    if "".join(node).isascii():
        return node
    return mapping({as_ids(key) if isinstance(key, Scalar) else key: value for key, value in node.items()}, node.place)


def items_of(node: ListNode, description: str) -> list[Scalar]:
    """Returns the texts of a flat list. `description` is what a message calls the list."""
    if any(isinstance(item, ListNode) for item in node):
        raise Fault(f"{description} holds a list inside a list.", _NO_NESTING)
    return [text_of(item) for item in node]
