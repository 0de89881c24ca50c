"""YAML as typed: every value is text, a list or a mapping, and knows its line."""

import re
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from publisher import limits
from publisher.errors import Fault, Place, Problem, UserError, quote
from publisher.language import markup


class Scalar(str):
    place: Place
    quoted = False
    block = False  # written under `|` or `>`, so its first line is the next one


class Sequence(list["Node"]):
    place: Place


class Mapping(dict[str, "Node"]):
    """Its keys are `Scalar`s too."""

    place: Place


Node: TypeAlias = Scalar | Sequence | Mapping


def scalar(text: str, place: Place) -> Scalar:
    node = Scalar(text)
    node.place = place
    return node


def sequence(items: Any, place: Place) -> Sequence:
    node = Sequence(items)
    node.place = place
    return node


def mapping(items: Any, place: Place) -> Mapping:
    node = Mapping(items)
    node.place = place
    return node


def in_quotes(text: str) -> str:
    return '"' + text.strip().replace("\\", "\\\\").replace('"', '\\"') + '"'


def read_lines(file: Path) -> list[str]:
    data = file.read_bytes()
    return data.decode(_encoding(data), errors="replace").splitlines()


def _encoding(data: bytes) -> str:
    return "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"


class Reader:
    """Reads files against one allowance of size, and gathers their problems."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self.values = 0
        self.characters = 0

    def read(self, file: Path, folder: Path) -> Mapping | None:
        """None if the file could not be read at all."""
        try:
            return _Parse(self, file, folder).document()
        except UserError as error:
            self.problems += error.problems
            return None


class _Parse:
    """Builds from the parser's events, since its own composer has no limit on depth or aliases."""

    def __init__(self, reader: Reader, file: Path, folder: Path) -> None:
        self.reader, self.file, self.folder = reader, file, folder
        self.anchors: dict[str, tuple[Node, int, int, int]] = {}
        self.deepest = 0
        self.place = Place(file, 1, folder)

    def document(self) -> Mapping:
        text = self._text()
        self.lines = re.split("\r\n|[\n\r\x85\u2028\u2029]", text)
        self.events = yaml.CBaseLoader(text)
        try:
            self.events.get_event()
            if isinstance(self.events.get_event(), yaml.StreamEndEvent):
                return mapping({}, self.place)
            root = self._node(self.events.get_event(), 0)
            self.events.get_event()
            if not isinstance(self.events.get_event(), yaml.StreamEndEvent):
                raise Fault("A second document starts after this line.", "Remove the line of three dashes.")
            if root == "":
                return mapping({}, self.place)
            if not isinstance(root, Mapping):
                raise Fault("This file should be made of `key: value` lines.").at(root.place)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            line = text.encode()[: error.position].count(b"\n") + 1
            raise Fault("This line holds a control character.", "Retype it.").at(self._at(line - 1)) from None
        except Fault as fault:
            raise fault.at(self.place) from None
        return root

    def _text(self) -> str:
        try:
            if not self.file.is_file():
                raise Fault("There is no such file.").at(self.place)
            if self.file.stat().st_size > limits.FILE_BYTES:
                raise Fault(f"This file is over {limits.FILE_BYTES:,} bytes.", "Split it up.").at(self.place)
            data = self.file.read_bytes()
            return data.decode(_encoding(data))
        except OSError as error:
            raise Fault(f"This file cannot be read: {error.strerror}.").at(self.place) from None
        except UnicodeDecodeError as error:
            fault = Fault("This file is not saved as UTF-8.", "Save it again with the encoding set to UTF-8.")
            raise fault.at(self._at(error.object[: error.start].count(b"\n"))) from None

    def _at(self, index: int) -> Place:
        return Place(self.file, index + 1, self.folder)

    def _charge(self, values: int, characters: int) -> None:
        self.reader.values += values
        self.reader.characters += characters
        if self.reader.values > limits.VALUES or self.reader.characters > limits.CHARACTERS_OF_TEXT:
            size = f"{limits.VALUES:,} values or {limits.CHARACTERS_OF_TEXT:,} characters"
            raise Fault(f"With aliases expanded, this goes past {size}.", "Repeat less.")

    def _node(self, event: Any, depth: int) -> Node:
        if event.start_mark.line + 1 != self.place.line:
            self.place = self._at(event.start_mark.line)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if event.tag:
            raise Fault("A value cannot start with “!”.", self._quoted_form(event.start_mark.line))
        if event.anchor is None:
            return self._unanchored(event, depth)
        values, characters, deepest = self.reader.values, self.reader.characters, self.deepest
        self.deepest = depth
        node = self._unanchored(event, depth)
        size = (self.reader.values - values, self.reader.characters - characters, self.deepest - depth)
        self.anchors[event.anchor] = (node, *size)
        self.deepest = max(deepest, self.deepest)
        return node

    def _alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self.anchors:
            raise Fault(
                "A leading * names an anchor, and none has this name.", self._quoted_form(event.start_mark.line)
            )
        node, values, characters, height = self.anchors[event.anchor]
        self._charge(values, characters)
        self._descend(depth + height)
        return node

    def _descend(self, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise Fault(f"This is nested more than {limits.NESTING} deep.", "Flatten it.")

    def _unanchored(self, event: Any, depth: int) -> Node:
        if type(event) is yaml.ScalarEvent:
            return self._scalar(event)
        self._charge(1, 0)
        self._descend(depth)
        if type(event) is yaml.MappingStartEvent:
            return self._mapping(event, depth)
        items = sequence((), self.place)
        while type(child := self.events.get_event()) is not yaml.SequenceEndEvent:
            items.append(self._node(child, depth + 1))
        return items

    def _scalar(self, event: Any) -> Scalar:
        self._charge(1, len(event.value))
        node = scalar(markup.clean(event.value), self.place)
        if event.style:
            node.quoted, node.block = True, event.style in "|>"
        elif event.end_mark.line < len(self.lines):
            line, column = self.lines[event.end_mark.line], event.end_mark.column
            if "#" in line[column : column + 2] and re.match(r" ?#\w", line[column : column + 3]):
                cure = f"{self._quoted_form(event.end_mark.line)} For a comment, put a space after the #."
                self._report(f"YAML would drop {quote(line[column:])} as a comment.", cure)
        return node

    def _mapping(self, start: Any, depth: int) -> Node:
        result = mapping({}, self.place)
        inherited: dict[str, Node] = {}
        while type(event := self.events.get_event()) is not yaml.MappingEndEvent:
            key = self._node(event, depth + 1)
            if not isinstance(key, Scalar):
                raise Fault("Text that starts with a brace needs quotes.", self._quoted_form(start.start_mark.line))
            value = self._node(self.events.get_event(), depth + 1)
            if start.flow_style and value == "" and not self._colon_follows(event):
                name, before = next(reversed(result.items()), ("text", ""))
                whole = in_quotes(f"{before}, {key}" if before else f"{{{key}}}")
                self._report(f"YAML takes {quote(key)} for a key here.", f"Put the text in quotes: {name}: {whole}")
            elif key == "<<" and not key.quoted:
                for source in value if isinstance(value, Sequence) else [value]:
                    if not isinstance(source, Mapping):
                        raise Fault("`<<` can only merge `key: value` lines.")
                    inherited = source | inherited
            elif key in result:
                first = next(other for other in result if other == key)
                message = f"{quote(key)} is given twice, here and on line {first.place.line}."  # type: ignore[attr-defined]
                self.reader.problems.append(Problem(key.place, message, "Keep one."))
            else:
                result[key] = value
        return mapping(inherited | result, result.place) if inherited else result

    def _colon_follows(self, key: Any) -> bool:
        rest: str = self.lines[key.end_mark.line][key.end_mark.column :]
        return rest.lstrip().startswith(":")

    def _report(self, message: str, cure: str) -> None:
        self.reader.problems.append(Problem(self.place, message, cure))

    def _quoted_form(self, index: int) -> str:
        line = self.lines[min(index, len(self.lines) - 1)][:300]
        parts = re.fullmatch(r"\s*((?:- +)?(?:[\w-]+: +)?)(\S.*)", line)
        if not parts or not parts[1] or re.match(r"\{\w+: ", parts[2]):
            return "Put the text in quotes."
        return f"Put the text in quotes: {parts[1]}{in_quotes(parts[2])}"

    def _syntax_error(self, error: Any) -> UserError:
        index = min(error.problem_mark.line, len(self.lines) - 1)
        line, column = self.lines[index], error.problem_mark.column
        opened = error.context_mark.line if error.context_mark else index
        opener = self.lines[opened][error.context_mark.column :][:1] if error.context_mark else ""
        if re.match(r" *[\t\xa0]", line):
            fault = Fault("This line is indented with a tab or a no-break space.", "Indent with plain spaces.")
        elif opened < index and opener and opener in "\"'[{":
            index, fault = opened, Fault(f"The {opener} opened on this line is never closed.", "Close it.")
        elif not line[:column].strip() or re.fullmatch(r"\s*(- )?[\w-]+", line[:column]):
            index = opened if opened < index and ":" not in self.lines[opened] and opener != "-" else index
            cure = "Line it up with its neighbours, and follow each key with a colon and a space."
            fault = Fault(f"YAML cannot place {quote(self.lines[index])}.", cure)
        else:
            fault = Fault(f"YAML cannot read {quote(line)}.", self._quoted_form(index))
        return fault.at(self._at(index))
