"""Works out what a hack must write, and in which file, to override a line that it inherits from a shipped game."""

from collections.abc import Iterator
from typing import TypedDict

from publisher import shipped
from publisher.errors import Place, Problems
from publisher.game.model.steps import STEP_KEYS
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar
from publisher.game.yaml.reader import YamlReader
from publisher.media.file_types import YAML_SUFFIXES

_IDENTIFYING_KEYS = ("id", *STEP_KEYS, "option", "name", "title")


class OverrideHint(TypedDict):
    """The hack's own file, and the lines of YAML that lead down to the inherited one."""

    file: str
    lines: list[str]


def override_hint(place: Place) -> OverrideHint | None:
    """Returns the hint for a line of a shipped game's YAML, or None for a template or another kind of file."""
    if place.folder == shipped.TEMPLATES or place.file.suffix not in YAML_SUFFIXES:
        return None
    lines = []
    if root := YamlReader(Problems()).read(place.file, place.folder):
        if place.file.is_relative_to(place.folder / "book") and (chapter_id := _identifying_line(root)):
            lines.append(chapter_id)
        lines += _lines_leading_to(root, place.line, indent="")
    return OverrideHint(file=place.file.relative_to(place.folder).as_posix(), lines=lines)


def _identifying_line(node: Node) -> str | None:
    """Returns the line by which a hack names this row, such as `pick: look`."""
    if not isinstance(node, MapNode):
        return None
    return next((f"{key}: {node[key]}" for key in _IDENTIFYING_KEYS if key in node), None)


def _lines_leading_to(node: Node, line: int, indent: str) -> Iterator[str]:
    """Yields the keys and the rows that enclose a line of the file, from the outside in."""
    if isinstance(node, MapNode):
        key_lines = {key: getattr(key, "place", node.place).line for key in node}
        if (key := next((key for key in reversed(key_lines) if key_lines[key] <= line), None)) is None:
            return
        if isinstance(node[key], Scalar):
            if key_lines[key] > node.place.line:  # otherwise the whole row is on this line
                yield f"{indent}{key}: …"
        elif node.place.line < line or not indent:
            yield f"{indent}{key}:"
            yield from _lines_leading_to(node[key], line, f"{indent}  ")
    elif isinstance(node, ListNode):
        items = [item for item in node if item.place.line <= line]
        if items and (name := _identifying_line(items[-1])):
            yield f"{indent}- {name}"
            yield from _lines_leading_to(items[-1], line, f"{indent}  ")
