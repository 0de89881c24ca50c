"""Reads the YAML in a `statblock` fence as a stat block. `templates/statblock.yaml` says what some keys mean."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, TypeAlias

import msgspec
import yaml

from publisher import limits, sanitize, shipped
from publisher.errors import quote
from publisher.markdown.attributes import Attribute
from publisher.markdown.blocks import Block, Kind, escape
from publisher.markdown.dialect import Dialect
from publisher.markdown.events import Add, Close, Event, Markdown, Open
from publisher.markdown.notices import Notice
from publisher.richtext.slots import PLACEHOLDER

_Pairs: TypeAlias = tuple[tuple[str, "_Value"], ...]  # a mapping, in which a key may come twice
_Value: TypeAlias = str | list["_Value"] | _Pairs

_LONGEST_STAT, _MOST_STATS = 8, 12  # letters in a value, and values, that stand across the top
_LONGEST_LISTED = 40  # letters in each of several values that share a line
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Keys(msgspec.Struct, frozen=True):
    """The contents of `templates/statblock.yaml`."""

    title: list[str]
    picture: list[str]
    description: list[str]
    summary: list[str]
    settings: list[str]
    references: list[str]
    signed: list[str]
    heads: dict[str, list[str]]
    labels: dict[str, str]

    def label(self, key: str) -> str:
        words = self.labels.get(key, key.replace("_", " "))
        return words[:1].upper() + words[1:]


_KEYS = msgspec.convert(yaml.load((shipped.TEMPLATES / "statblock.yaml").read_bytes(), _LOADER), _Keys)


def _read_yaml(text: str) -> _Pairs | None:
    """Returns a mapping whose values are all texts, or None. Aliases and deep nesting are not read."""

    placeholders = {match[0] for match in PLACEHOLDER.finditer(text)}

    def value(event: Any, depth: int) -> _Value:
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("null", "~")
            return "" if is_null else _cleaned(event.value, placeholders)
        if depth > limits.NESTING or not isinstance(event, yaml.CollectionStartEvent):
            raise yaml.YAMLError
        items = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            items.append(value(inner, depth + 1))
        if isinstance(event, yaml.MappingStartEvent):
            return tuple(zip(map(_on_one_line, items[::2]), items[1::2], strict=True))
        match items:
            case [list([str(note)])] if event.flow_style:  # a wiki link without quotes
                return f"[[{note}]]"
        return items

    events = (
        event for event in yaml.parse(text, _LOADER) if isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent)
    )
    try:
        documents = [value(event, 0) for event in events]
    except yaml.YAMLError:
        return None
    return documents[0] if len(documents) == 1 and isinstance(documents[0], tuple) else None


def _cleaned(text: str, placeholders: set[str]) -> str:
    """Drops the control characters that YAML's escapes can spell, but keeps the places of the fence's formulas."""
    either = f"{PLACEHOLDER.pattern}|{sanitize.CONTROL.pattern}"
    kept = re.sub(either, lambda match: match[0] if match[0] in placeholders else "", text)
    return unicodedata.normalize("NFC", kept).replace("\t", " ").strip()


def _stat_block(text: str) -> list[Event]:
    if not (pairs := _read_yaml(text)):
        message = "This stat block cannot be read as `key: value` lines, so it prints as typed."
        cure = "Put quotes round any value that has a colon in it or starts with a sign."
        return [Add(Block("code", text=text.rstrip("\n"))), Notice(0, message, cure)]
    pairs = tuple((key, value) for key, value in pairs if key not in _KEYS.settings and _on_one_line(value))
    title, summary = (
        [_on_one_line(value) for key, value in pairs if key in wanted] for wanted in (_KEYS.title, _KEYS.summary)
    )
    stats: list[tuple[str, str]] = []
    lines: list[Event] = [Markdown(f"*{', '.join(summary)}*")] if summary else []
    for key, value in pairs:
        value = _with_signs(value) if key in _KEYS.signed else value
        if key in _KEYS.references:
            message = (
                f"The stat block of {quote(_on_one_line(value))} is in the plug-in's bestiary, and does not print."
            )
            lines.append(Notice(0, message, "Write its fields out here."))
        if key in (*_KEYS.title, *_KEYS.summary):
            continue
        if key in _KEYS.picture and isinstance(value, str):
            lines.append(Markdown(f"!{value.lstrip('!')}" if value.endswith(("]]", ")")) else f"![](<{value}>)"))
        elif isinstance(value, list) and len(heads := _KEYS.heads.get(key, [])) == len(value):
            stats += zip(heads, map(_on_one_line, value), strict=True)
        elif isinstance(value, str) and _is_a_stat(value) and len(stats) < _MOST_STATS:
            stats.append((_KEYS.label(key), value))
        else:
            lines += _field(_KEYS.label(key), value)
    box = Open("", Block("box", attributes=[Attribute("statblock")]), ", ".join(title))
    return [box, *_table(stats), *lines, Close("")]


def _is_a_stat(value: str) -> bool:
    return len(value) <= _LONGEST_STAT and bool(re.fullmatch(r"[-+−]?[0-9][0-9d/+.,%-]*", value))


def _with_signs(value: _Value) -> _Value:
    if isinstance(value, str):
        return f"+{value}" if value.isdecimal() else value
    if isinstance(value, list):
        return list(map(_with_signs, value))
    return tuple((key, _with_signs(inner)) for key, inner in value)


def _field(label: str, value: _Value) -> Iterator[Event]:
    """Yields a label with its value, or else a label over a paragraph for each of a list's long entries."""
    entries = [_on_one_line(entry) for entry in value] if isinstance(value, list) else []
    if all(len(entry) <= _LONGEST_LISTED for entry in entries) and not any(map(_is_named, value)):
        yield Markdown(f"**{escape(label)}.** {_on_one_line(value)}")
        return
    yield Markdown(f"**{escape(label)}**")
    for entry in entries:
        yield Markdown(entry)


def _is_named(entry: object) -> bool:
    """Tells whether an entry of a list has a name and more, as an action has."""
    match entry:
        case tuple((tuple(), tuple(), *_)):
            return any(key in _KEYS.title for key, _ in entry)
    return False


def _on_one_line(value: _Value) -> str:
    """Returns all of a value as inline Markdown."""
    if isinstance(value, str):
        return "<br>".join(filter(None, map(str.strip, value.split("\n"))))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_on_one_line, value)))
    pairs = [(key, text) for key, inner in value if (text := _on_one_line(inner))]
    names = [text if text.endswith((".", ":", "!", "?")) else f"{text}." for key, text in pairs if key in _KEYS.title]
    texts = [text for key, text in pairs if key in _KEYS.description]
    others = [
        f"{_KEYS.label(key)}{'' if _is_a_stat(text) else ':'} {text}"
        for key, text in pairs
        if key not in (*_KEYS.title, *_KEYS.description)
    ]
    return " ".join(filter(None, [*(f"***{name}***" for name in names), *texts, ", ".join(others)]))


def _table(stats: list[tuple[str, str]]) -> list[Event]:
    """Returns the table of one row that a stat block's values across the top are typed as."""

    def holding(kind: Kind, inside: list[Event], is_head: bool = False) -> list[Event]:
        return [Open("", Block(kind, is_head=is_head)), *inside, Close("")]

    rows: list[Event] = []
    for texts in ([escape(label) for label, _ in stats], [value for _, value in stats]):
        rows += holding("row", [event for text in texts for event in holding("cell", [Markdown(text)])])
    return holding("table", rows, is_head=True) if stats else []


DIALECT = Dialect(fence_rules={"statblock": _stat_block})
