"""Writes new YAML, or edits a file only where its meaning changes, so that its comments and layout are kept."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from publisher import sanitize
from publisher.errors import Fault, Problems
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar
from publisher.game.yaml.reader import LINE_END, YamlReader, yaml_loader

_LONGEST_ADDED_LINE = 120  # past this, what is added gets a line for each of its keys


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    """PyYAML's dumper, changed to put a mapping of numbers on one line and never to write an alias."""

    def represent_dict(self, data: Any) -> Any:
        node = super().represent_dict(data)
        node.flow_style = self.default_flow_style or all(isinstance(value, int | float) for value in data.values())
        return node

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(dict, _Dumper.represent_dict)


def dump(data: object, on_one_line: bool | None = None) -> str:
    """Returns data or nodes as YAML. By default, only lists of plain values and sets of numbers go on one line."""
    return yaml.dump(
        _built_in(data),
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=on_one_line,
        width=10**9,
    )


def _built_in(data: Any) -> Any:
    """Returns nodes as built-in values, so that what was typed as a number is written with no quotes."""
    if isinstance(data, dict):
        return {str(key): _built_in(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_built_in(item) for item in data]
    if isinstance(data, Scalar) and not data.quoted and re.fullmatch(r"0|-?[1-9][0-9]*", data):
        return int(data)
    if isinstance(data, Scalar) and not data.quoted and data in ("true", "false"):
        return data == "true"
    return str(data) if isinstance(data, str) else data


def _as_read(data: Any) -> Any:
    """Returns data with every value as the text that reading it from a file would give, for comparing."""
    if isinstance(data, dict):
        return {str(key): _as_read(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_as_read(item) for item in data]
    if isinstance(data, str):
        return data.rstrip("\n")  # text under | gains a line end when it is no longer the file's last
    return _on_one_line(data) if type(data) is float else str(data).lower()


def _on_one_line(data: object) -> str:
    return dump([data], on_one_line=True)[1:-2]


def update_yaml(data: bytes, old: MapNode, new: dict[str, Any]) -> bytes:
    """Returns a file's bytes, which read as `old`, edited to read as `new`.

    A new key goes after the one that it follows in `new`. The result is read back, and refused if it differs.
    """
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(data[:2], "utf-8")
    text = data.decode(encoding)
    byte_order_mark = "\ufeff" if text.startswith("\ufeff") else ""
    editor = _TextEditor(text.removeprefix(byte_order_mark))
    editor.change(editor.root, old, new)
    result = (byte_order_mark + editor.result()).encode(encoding)
    if _as_read(YamlReader(Problems()).parse(result, old.place.on_line(1))) != _as_read(new):
        cure = "Write out in full what it shares between characters with & and *, and save again."
        raise Fault("This file cannot be brought up to date without changing something else in it.", cure).at(old.place)
    return result


@dataclass
class _Span:
    """The place of one value in the text, as offsets, with the event that starts it."""

    event: Any
    start: int
    end: int
    children: list["_Span"] = field(default_factory=list)  # of a mapping, keys and values by turns

    @property
    def is_flow(self) -> bool:
        """Tells whether the value is written between brackets or braces."""
        return bool(getattr(self.event, "flow_style", False))


class _Edit(NamedTuple):
    """The replacement of the text between two offsets."""

    start: int
    end: int
    text: str


def _scalar_spans(span: _Span) -> list[_Span]:
    is_text = not isinstance(span.event, yaml.CollectionStartEvent)
    return [span] if is_text else [leaf for child in span.children for leaf in _scalar_spans(child)]


class _TextEditor:
    """Gathers the edits that bring the text of a YAML file up to date."""

    def __init__(self, text: str) -> None:
        self.text, self.newline = text, "\r\n" if "\r\n" in text else "\n"
        self.line_starts = [0, *(line_end.end() for line_end in LINE_END.finditer(text)), len(text)]
        self.edits: list[_Edit] = []
        self.events = yaml_loader()(text)
        for _ in range(2):  # the stream's start and the document's
            self.events.get_event()
        self.root = self._span(self.events.get_event())

    def _offset(self, mark: Any) -> int:
        return int(self.line_starts[mark.line] + mark.column)

    def _span(self, event: Any) -> _Span:
        span = _Span(event, self._offset(event.start_mark), self._offset(event.end_mark))
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(child := self.events.get_event(), yaml.CollectionEndEvent):
                span.children.append(self._span(child))
            span.end = self._offset(child.end_mark) if span.is_flow else span.children[-1].end
        else:  # text under | or > takes in the blank lines after it
            span.end = span.start + len(self.text[span.start : span.end].rstrip())
        return span

    def result(self) -> str:
        """Returns the text with all the edits made."""
        pieces, reached = [], 0
        for start, end, text in sorted(self.edits, key=lambda edit: edit.start):
            pieces += [self.text[reached:start], text]
            reached = max(reached, end)
        return "".join([*pieces, self.text[reached:]])

    def change(self, span: _Span, old: Node, new: Any) -> None:
        """Gathers the smallest edits that turn the value at `span` from `old` into `new`."""
        if isinstance(span.event, yaml.AliasEvent):  # what it stands for may be about to change
            self._replace(span, new)
        elif isinstance(old, MapNode) and isinstance(new, dict):
            self._change_mapping(span, old, new)
        elif isinstance(old, ListNode) and isinstance(new, list) and len(new) >= len(old) > 0:
            for child, old_item, new_item in zip(span.children, old, new, strict=False):
                self.change(child, old_item, new_item)
            dash = self.text.rfind("-", 0, span.children[0].start)
            for item in new[len(old) :]:
                text = ("" if span.is_flow else "- ") + _on_one_line(item)
                if isinstance(item, dict) and not span.is_flow and len(text) > _LONGEST_ADDED_LINE:
                    self._add_block(span.children[-1], [item], dash)
                else:
                    self._add(span, span.children[-1], text, dash)
        elif _as_read(old) != _as_read(new):
            self._replace(span, new)

    def _replace(self, span: _Span, new: Any) -> None:
        if span.is_flow and not span.children and _on_one_line(new)[0] == self.text[span.start]:
            inside = span.start + 1  # its brackets stay, since they may hold a comment
            self.edits.append(_Edit(inside, inside, _on_one_line(new)[1:-1]))
            return
        start, gap = span.start, "" if self.text[span.start - 1] in " [" else " "
        if span.children and not span.is_flow:  # a list may stand no further in than its key, and brackets may not
            before = self._skip_back_over(span.start, " \r\n")
            if self.text[before - 1] == ":":
                start, gap = before, " "
            elif "\n" in self.text[before : span.start]:  # a comment is in the way
                gap = "  "
        self.edits.append(_Edit(start, span.end, gap + _on_one_line(new)))
        self._keep_comments(start, span)

    def _keep_comments(self, start: int, span: _Span) -> None:
        """Moves the comments inside a value that is going to lines of their own, after the line that it ended on."""
        if "#" not in self.text[start : span.end]:
            return
        edges = [start, *(edge for leaf in _scalar_spans(span) for edge in (leaf.start, leaf.end)), span.end]
        gaps = "\n".join(self.text[left:right] for left, right in zip(edges[::2], edges[1::2], strict=True))
        indent, end = self._indent(span.start), self._line_end(span.end)
        self.edits += [_Edit(end, end, self.newline + indent + comment) for comment in re.findall(r"#[^\r\n]*", gaps)]

    def _change_mapping(self, span: _Span, old: MapNode, new: dict[str, Any]) -> None:
        keys, values = span.children[::2], span.children[1::2]
        pairs = {
            sanitize.clean(getattr(key.event, "value", "")): (key, value)
            for key, value in zip(keys, values, strict=True)
        }
        removed = [pair for key, pair in pairs.items() if key not in new and key != "<<"]
        if not pairs or not new or (removed and span.is_flow):
            if _as_read(old) != _as_read(new):
                self._replace(span, new)
            return
        if len(removed) == len(pairs):
            self.edits.append(_Edit(keys[0].start, span.end, self._indented_lines(new, keys[0].start)))
            self._keep_comments(keys[0].start, span)
            return
        # Edits at one offset are made in order, so a value's own new lines must come before the keys that follow it.
        for key in (key for key in new if key in pairs):
            self.change(pairs[key][1], old[key], new[key])
        # Nothing can go before a first key that is itself going.
        kept = (value for key, value in pairs.values() if (key, value) not in removed)
        previous = next(kept, None) if removed and removed[0][0] is keys[0] else None
        for key, value in new.items():
            line = f"{_on_one_line(key)}: {_on_one_line(value)}" if key not in pairs else ""
            if len(line) > _LONGEST_ADDED_LINE and not span.is_flow:
                line = self._indented_lines({key: value}, keys[0].start)
            if key in pairs:
                previous = pairs[key][1]
            elif previous or "<<" in pairs:
                self._add(span, previous or pairs["<<"][1], line, keys[0].start)
            else:
                separator = ", " if span.is_flow else self.newline + self._indent(keys[0].start)
                self.edits.append(_Edit(keys[0].start, keys[0].start, line + separator))
        for key_span, value_span in removed:
            self._remove_pair(key_span, value_span)

    def _remove_pair(self, key_span: _Span, value_span: _Span) -> None:
        start = self._skip_back_over(key_span.start, " ")
        is_own_line = self.text.endswith(self.newline, 0, start)
        comment = self.text.find("#", value_span.end, self._line_end(value_span.end))
        if is_own_line and comment >= 0:  # it keeps the line, and does not join the one above
            self.edits.append(_Edit(key_span.start, comment, ""))
        else:
            self.edits.append(_Edit(start - len(self.newline) if is_own_line else key_span.start, value_span.end, ""))
        self._keep_comments(key_span.end, value_span)

    def _skip_back_over(self, offset: int, letters: str) -> int:
        while offset and self.text[offset - 1] in letters:
            offset -= 1
        return offset

    def _add(self, parent: _Span, after: _Span, text: str, under: int) -> None:
        """Adds text after a value: inside its brackets, or else on a new line that starts below the offset `under`."""
        if parent.is_flow:
            self.edits.append(_Edit(after.end, after.end, f", {text}"))
        else:
            line_end = self._line_end(after.end)
            self.edits.append(_Edit(line_end, line_end, self.newline + self._indent(under) + text))

    def _line_end(self, offset: int) -> int:
        return line_end.start() if (line_end := LINE_END.search(self.text, offset)) else len(self.text)

    def _add_block(self, after: _Span, data: Any, under: int) -> None:
        """Adds data as a block of lines, after an empty line and after any comments that belong to the item above."""
        indent = self._indent(under)
        item_lines = re.compile(rf"[^\r\n]*(?:\s*\n{indent} +#[^\r\n]*)*").match(self.text, after.end)
        assert item_lines is not None
        end = item_lines.end()
        self.edits.append(_Edit(end, end, self.newline * 2 + indent + self._indented_lines(data, under)))

    def _indented_lines(self, data: Any, under: int) -> str:
        return dump(data).rstrip("\n").replace("\n", self.newline + self._indent(under))

    def _indent(self, offset: int) -> str:
        return " " * (offset - self.line_starts[bisect_right(self.line_starts, offset) - 1])
