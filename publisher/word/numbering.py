"""Numbers a Word file's lists and headings as Word does. Mammoth tells only whether a list has numbers."""

import re
from typing import NamedTuple

from publisher import sanitize
from publisher.locale.numerals import roman_numeral
from publisher.word.content import ListItem
from publisher.word.styles import Style, Styles
from publisher.word.xml_tree import Element, element, value_of, whole_number

_LEVELS = range(9)
_LONGEST_PATTERN = 60
_TICK_BOXES = {"☐": "☐", "☒": "☑", "☑": "☑"}


class _Level(NamedTuple):
    start: int
    number_format: str
    pattern: str  # such as `%1.%2)`, or else the bullet


class _List(NamedTuple):
    counter_id: str  # lists that share this count on from one another
    levels: dict[int, _Level]
    restarts: dict[int, int]  # by level: the number of its first item, if it does not count on


class Numbering:
    """Gives paragraphs their numbers. It must be given them in the document's order."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._numberings = {entry.attributes.get("w:numId"): entry for entry in root.find_children("w:num")}
        self._definitions = {
            entry.attributes.get("w:abstractNumId"): entry for entry in root.find_children("w:abstractNum")
        }
        self._levels: dict[str, dict[int, _Level]] = {}  # by definition
        self._lists: dict[str, _List] = {}
        self._counters: dict[str, dict[int, int]] = {}

    def next_item(self, properties: dict[str, Element], style: Style) -> ListItem | None:
        """Counts a paragraph that has these properties of its own, and returns its place if it is in a list."""
        own, inherited = (each.get("w:numPr") for each in (properties, style.paragraph_properties))
        if not (own or inherited):
            continued = re.fullmatch(r"(?i)list continue ?([2-5]?)", style.names[0])
            return continued and ListItem(int(continued[1] or 1) - 1, "", "", is_continuation=True)
        list_id, typed_depth = (
            next(filter(None, (value_of(source, key) for source in (own, inherited) if source)), "")
            for key in ("w:numId", "w:ilvl")
        )
        numbered_list, depth = self._list(list_id), whole_number(typed_depth)
        if not (level := numbered_list.levels.get(depth)):
            return None
        named_depth = re.fullmatch(r"(?i)list (?:bullet|number) ?([2-5])", style.names[0])  # each is a list of its own
        shown_depth = max(depth, int(named_depth[1]) - 1 if named_depth else 0)
        if level.number_format == "bullet":
            return ListItem(
                shown_depth, "", _TICK_BOXES.get(level.pattern, ""), is_continuation=not level.pattern.strip()
            )
        label = self._next_label(numbered_list, depth)
        return ListItem(shown_depth, list_id, label) if label else None

    def _next_label(self, numbered_list: _List, depth: int) -> str:
        levels, counts = numbered_list.levels, self._counters.setdefault(numbered_list.counter_id, {})
        counts[depth] = numbered_list.restarts.pop(depth, counts.get(depth, levels[depth].start - 1) + 1)
        for deeper in _LEVELS[depth + 1 :]:
            counts.pop(deeper, None)

        def number(mark: re.Match[str]) -> str:
            level = levels.get(index := int(mark[1]) - 1, levels[depth])
            return _formatted(counts.get(index, level.start), level.number_format)

        return re.sub("%([1-9])", number, levels[depth].pattern).strip()

    def _list(self, list_id: str) -> _List:
        if list_id not in self._lists:
            numbering = self._numberings.get(list_id) or element("")
            definition_id = self._definition_id(numbering)
            if definition_id not in self._levels:
                self._levels[definition_id] = _levels_in(self._definitions.get(definition_id, element("")))
            levels, restarts = dict(self._levels[definition_id]), {}
            for override in numbering.find_children("w:lvlOverride"):
                levels |= _levels_in(override)
                depth = whole_number(override.attributes.get("w:ilvl", ""))
                if (start := value_of(override, "w:startOverride")) and depth in levels:
                    restarts[depth] = whole_number(start, 1)
                    levels[depth] = levels[depth]._replace(start=restarts[depth])
            self._lists[list_id] = _List(definition_id, levels, restarts)
        return self._lists[list_id]

    def _definition_id(self, numbering: Element) -> str:
        """Returns the id of a list's definition. One that only names a list style gives way to that style's."""
        definition_id = value_of(numbering, "w:abstractNumId")
        style_id = value_of(self._definitions.get(definition_id, element("")), "w:numStyleLink")
        if style_id and (linked := self._styles.find(style_id).paragraph_properties.get("w:numPr")):
            return value_of(self._numberings.get(value_of(linked, "w:numId"), numbering), "w:abstractNumId")
        return definition_id


def _levels_in(parent: Element) -> dict[int, _Level]:
    levels = {}
    for level in parent.find_children("w:lvl"):
        if (depth := whole_number(level.attributes.get("w:ilvl", ""))) in _LEVELS:
            pattern = value_of(level, "w:lvlText") if level.find_child("w:lvlText") else f"%{depth + 1}."
            pattern = sanitize.drop_control_characters(pattern[:_LONGEST_PATTERN])
            levels[depth] = _Level(whole_number(value_of(level, "w:start"), 1), value_of(level, "w:numFmt"), pattern)
    return levels


def _formatted(number: int, number_format: str) -> str:
    if number_format == "none":
        return ""
    if number_format.endswith("Letter") and 0 < number < 800:
        letters = chr(ord("a") + (number - 1) % 26) * (1 + (number - 1) // 26)
    elif number_format.endswith("Roman") and 0 < number < 4000:
        letters = roman_numeral(number)
    else:
        return f"{number:02}" if number_format == "decimalZero" else str(number)
    return letters.upper() if number_format.startswith("upper") else letters.lower()
