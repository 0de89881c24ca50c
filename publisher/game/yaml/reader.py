"""Reads a YAML file into nodes, within the limits, and reports every mistake of syntax that it can find."""

import re
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from publisher import limits, sanitize
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, scalar, sequence
from publisher.game.yaml.syntax_errors import SyntaxMistake, diagnose, in_quotes, needs_quotes

LINE_END = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_COLON = re.compile(r"\s*:")
_MOST_REREAD = 1_000_000  # characters of one file that may be read again to find its further mistakes
_THOUSANDS = re.compile(r"\d,\d{3}(,\d{3})* ?[^\W\d]")


def yaml_loader() -> Any:
    """Returns PyYAML's loader that reads every value as text. Some builds lack the fast one, which is in C."""
    return getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class YamlReader:
    """Reads YAML files against one shared limit of size, and gathers their problems."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.values_read = 0
        self.characters_read = 0

    @property
    def is_spent(self) -> bool:
        return self.values_read > limits.VALUES or self.characters_read > limits.CHARACTERS_OF_TEXT

    def read(self, file: Path, folder: Path) -> MapNode | None:
        """Returns a file's top mapping, or None if the file could not be read at all."""
        place = Place(file, 1, folder)
        try:
            data = read_bytes(place)
        except UserError as error:
            self.problems.append(error.problems[0])
            return None
        return self.parse(data, place)

    def parse(self, data: bytes, place: Place) -> MapNode | None:
        """Returns the top mapping of a file's bytes, or None.

        A wrong line whose meaning is plain is reported and mended, and the file is parsed again for further mistakes.
        """
        problems: list[Problem] = []
        root, size_before = None, (self.values_read, self.characters_read)
        try:
            text = _decoded(data, place)
            lines = LINE_END.split(text)
            for _ in range(min(limits.PROBLEMS, 1 + _MOST_REREAD // (1 + len(text)))):
                self.values_read, self.characters_read = size_before
                result = _NodeParser(self, place, lines, problems).parse()
                if isinstance(result, MapNode):
                    root = result
                    break
                mistake_place = place.on_line(result.line_index + 1)
                if any(problem.place == mistake_place for problem in problems):
                    break
                problems.append(Problem(mistake_place, result.message, result.cure))
                if not result.mended_line:
                    break
                lines[result.line_index] = result.mended_line
        except UserError as error:
            if self.is_spent:
                raise
            problems += error.problems
        for problem in dict.fromkeys(problems):
            self.problems.append(problem)
        return root


def read_bytes(place: Place) -> bytes:
    """Returns the contents of a file, or refuses one that is missing, unreadable or too large."""
    try:
        if not place.file.is_file():
            raise Fault("There is no such file.", "Check its name and its folder.").at(place)
        if place.file.stat().st_size > limits.FILE_BYTES:
            raise Fault(f"This file is over {limits.FILE_BYTES:,} bytes.", "Split it up.").at(place)
        return place.file.read_bytes()
    except OSError as error:
        raise Fault(f"This file cannot be read: {error.strerror}.", "Check its permissions.").at(place) from None


def _decoded(data: bytes, place: Place) -> str:
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        fault = Fault("This file is not saved as UTF-8.", "Save it again with the encoding set to UTF-8.")
        raise fault.at(place.on_line(1 + error.object[: error.start].count(b"\n"))) from None


class _ParseStopped(Exception):
    """Carries a mistake out of the parser's recursion."""

    def __init__(self, mistake: SyntaxMistake) -> None:
        self.mistake = mistake


class _Anchor(NamedTuple):
    """The node that an alias stands for, with its size, which counts against the limits at each use."""

    node: Node
    values: int
    characters: int
    height: int


class _NodeParser:
    """Builds one file's nodes from PyYAML's events, since its own composer has no limit on depth or aliases."""

    def __init__(self, reader: YamlReader, place: Place, lines: list[str], problems: list[Problem]) -> None:
        self.reader = reader
        self.place = place  # of the line that is being read
        self.lines = lines
        self.problems = problems
        self.anchors: dict[str, _Anchor] = {}
        self.unused_anchors: dict[str, Any] = {}  # the events of those on plain text, which may be only an ampersand
        self.deepest = 0

    def parse(self) -> MapNode | SyntaxMistake:
        """Returns the file's top mapping, or the first mistake that stops it from being read."""
        text = "\n".join(self.lines)
        try:
            self.events = yaml_loader()(text)
            return self._document()
        except _ParseStopped as stopped:
            return stopped.mistake
        except yaml.MarkedYAMLError as error:
            return diagnose(self.lines, error)
        except yaml.reader.ReaderError as error:
            cure = "Retype it, or save the file again as plain text in UTF-8."
            index = text.count("\n", 0, max(text.find(chr(error.character)), 0))
            raise Fault("This line holds a control character.", cure).at(self._place_of_line(index)) from None
        except Fault as fault:
            raise fault.at(self.place) from None

    def _document(self) -> MapNode | SyntaxMistake:
        self.events.get_event()  # the start of the stream
        if isinstance(self.events.get_event(), yaml.StreamEndEvent):
            return mapping({}, self.place)
        root = self._node(self.events.get_event(), 0)
        self.events.get_event()  # the end of the document
        while isinstance(event := self.events.get_event(), yaml.DocumentStartEvent):
            dashes: Any = event.start_mark
            if getattr(self.events.get_event(), "value", None) != "":
                message = "A line of three dashes ends the file, and there is more after it."
                return SyntaxMistake(dashes.line, message, "Remove the dashes.", "#")
            self.events.get_event()
        for event in self.unused_anchors.values():
            raise self._needs_quotes(event, f"YAML would drop {quote('&' + event.anchor)} from this text.")
        if root == "":
            return mapping({}, self.place)
        if not isinstance(root, MapNode):
            cure = "Start with a name and a colon, and indent the rest below it."
            raise Fault("This file should be made of `key: value` lines.", cure).at(root.place)
        return root

    def _place_of_line(self, index: int) -> Place:
        return self.place.on_line(index + 1)

    def _count_size(self, values: int, characters: int) -> None:
        self.reader.values_read += values
        self.reader.characters_read += characters
        if self.reader.is_spent:
            size = f"{limits.VALUES:,} values or {limits.CHARACTERS_OF_TEXT:,} characters"
            raise Fault(f"The files come to more than {size}, counting each alias in full.", "Cut some.")

    def _node(self, event: Any, depth: int) -> Node:
        if event.start_mark.line + 1 != self.place.line:
            self.place = self._place_of_line(event.start_mark.line)
        if type(event) is yaml.AliasEvent:
            return self._alias(event, depth)
        if event.tag:
            raise self._needs_quotes(event, "Text that starts with “!” needs quotes.")
        if event.anchor is None:
            return self._unanchored(event, depth)
        values, characters, deepest = self.reader.values_read, self.reader.characters_read, self.deepest
        self.deepest = depth
        if type(event) is yaml.ScalarEvent and not event.style:
            self.unused_anchors[event.anchor] = event
        node = self._unanchored(event, depth)
        size = (self.reader.values_read - values, self.reader.characters_read - characters, self.deepest - depth)
        self.anchors[event.anchor] = _Anchor(node, *size)
        self.deepest = max(deepest, self.deepest)
        return node

    def _alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self.anchors:
            raise self._needs_quotes(event, "Text that starts with “*” needs quotes.")
        self.unused_anchors.pop(event.anchor, None)
        node, values, characters, height = self.anchors[event.anchor]
        self._count_size(values, characters)
        self._descend(depth + height)
        return node

    def _descend(self, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise Fault(f"This is nested more than {limits.NESTING} deep.", "Flatten it.")

    def _unanchored(self, event: Any, depth: int) -> Node:
        if type(event) is yaml.ScalarEvent:
            return self._scalar(event)
        self._count_size(1, 0)
        self._descend(depth)
        if type(event) is yaml.MappingStartEvent:
            return self._mapping(event, depth)
        items = sequence((), self.place)
        while type(child := self.events.get_event()) is not yaml.SequenceEndEvent:
            items.append(self._node(child, depth + 1))
            if type(child) is yaml.ScalarEvent and not child.style:
                self._report_joined_items(child)
        return items

    def _report_joined_items(self, event: Any) -> None:
        """Reports the lines with a dash that YAML has joined to a text in a list."""
        for index in range(event.start_mark.line + 1, event.end_mark.line + 1):
            if (line := self.lines[index].lstrip()).startswith("- "):
                message = f"{quote(line)} is indented too far, so YAML would join it to the item above."
                self._report(message, "Line its dash up with the others.", self._place_of_line(index))

    def _scalar(self, event: Any) -> Scalar:
        self._count_size(1, len(event.value))
        node = scalar(sanitize.clean(event.value), self.place)
        if event.style:
            node.quoted, node.block = True, event.style in "|>"
            if event.style == ">":
                typed_lines = self.lines[event.start_mark.line + 1 : event.end_mark.line + bool(event.end_mark.column)]
                node.unfolded = sanitize.clean(textwrap.dedent("\n".join(typed_lines)))
        elif event.end_mark.line < len(self.lines):
            line, column = self.lines[event.end_mark.line], event.end_mark.column
            if "#" in line[column : column + 2] and re.match(r" ?#\w", line[column : column + 3]):
                message = f"YAML would drop {quote(line[column:].rstrip(' }'))} as a comment."
                mistake = needs_quotes(self.lines, event.end_mark.line, column, message)
                raise _ParseStopped(mistake._replace(cure=f"For a comment, put a space after the #. {mistake.cure}"))
            if line[column : column + 1] == "," and _THOUSANDS.match(line, column - 1):
                message = f"The comma in {quote(line[column - 1 : column + 4])} would split this into two items."
                self._report(message, 'Put the item in quotes, like "1,200 coins", or a space after the comma.')
        return node

    def _mapping(self, start: Any, depth: int) -> Node:
        result = mapping({}, self.place)
        merged_keys: dict[str, Node] = {}
        while type(event := self.events.get_event()) is not yaml.MappingEndEvent:
            if type(event) is yaml.MappingStartEvent:
                raise self._needs_quotes(event, "Text that starts with “{{” needs quotes.")
            if not isinstance(key := self._node(event, depth + 1), Scalar):
                raise self._needs_quotes(event, "Text that starts with a bracket needs quotes.")
            value = self._node(self.events.get_event(), depth + 1)
            if start.flow_style and value == "" and not self._colon_follows(event):
                self._report_stray_key(key, result)
            elif key == "<<" and not key.quoted:
                for source in reversed(value) if isinstance(value, ListNode) else [value]:
                    if not isinstance(source, MapNode):
                        raise Fault("`<<` can only merge `key: value` lines.", "Put the anchor on a row.")
                    merged_keys |= source
            elif key in result:
                first = next(other for other in result if other == key)
                message = f"{quote(key)} is given twice, here and on line {first.place.line}."  # type: ignore[attr-defined]
                self._report(message, "Keep one, or put a dash before this one if it starts a new item.", key.place)
            else:
                result[key] = value
        return mapping(merged_keys | result, result.place) if merged_keys else result

    def _colon_follows(self, key: Any) -> bool:
        return bool(_COLON.match(self.lines[key.end_mark.line], key.end_mark.column))

    def _report_stray_key(self, key: Scalar, row: MapNode) -> None:
        """Reports a key between braces that has no value, which is usually the rest of a text after a comma."""
        if no_space := re.fullmatch(r"([a-z_]+):(\S.*)", key):
            self._report(f"The colon in {quote(key)} needs a space after it.", f"Write: {no_space[1]}: {no_space[2]}")
            row[scalar(no_space[1], key.place)] = scalar(no_space[2], key.place)
        elif row:
            name, last_value = next(reversed(row.items()))
            cure = f"Put the text in quotes: {name}: {in_quotes(f'{last_value}, {key}')}"
            self._report(f"The comma before {quote(key)} ends the text, so YAML takes the rest for a key.", cure)
        else:
            cure = f"Give it a key, like {{name: {key}}}, or put the text in quotes: {in_quotes(f'{{{key}}}')}"
            self._report(f"YAML takes {quote(key)} for a key here.", cure)

    def _report(self, message: str, cure: str, place: Place | None = None) -> None:
        self.problems.append(Problem(place or self.place, message, cure))
        if len(self.problems) > limits.PROBLEMS:
            raise UserError()

    def _needs_quotes(self, event: Any, message: str) -> _ParseStopped:
        return _ParseStopped(needs_quotes(self.lines, event.start_mark.line, event.start_mark.column, message))
