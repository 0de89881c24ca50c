"""Follows Word's fields, such as cross-references and tables of contents, whose results it saves as plain text."""

import re
from dataclasses import dataclass

from publisher import limits, sanitize
from publisher.word.content import PageReference, Separate, carrying, warning
from publisher.word.xml_tree import Element, damaged, is_on, text_element

_ARGUMENT = re.compile(r'"([^"]*)"|(\S+)')
_LONGEST_INSTRUCTION = 3000


@dataclass
class _Field:
    """A field that has begun, and has not yet ended."""

    start: Element
    instruction: str = ""
    is_read: bool = False  # its instruction is complete, so its result has begun
    shows_result: bool = False
    address: str = ""  # that its result links to


class Fields:
    """The fields that are open at one point of a text. One may cover many paragraphs."""

    def __init__(self) -> None:
        self._open: list[_Field] = []

    @property
    def shows_text(self) -> bool:
        """Whether text here prints: it is no instruction, and no result with Word's own page numbers in it."""
        return not self._open or all(field.shows_result for field in self._open)

    @property
    def address(self) -> str:
        """The address that text here links to, if any."""
        return next((field.address for field in self._open if field.address), "") if self._open else ""

    def begin(self, start: Element) -> None:
        if len(self._open) == limits.NESTING:
            raise damaged()
        self._open.append(_Field(start))

    def add_instruction(self, text: str) -> None:
        if self._open:
            self._open[-1].instruction = (self._open[-1].instruction + text)[:_LONGEST_INSTRUCTION]

    def start_result(self) -> list[Element]:
        """Reads the innermost field's instruction, and returns what prints in place of its result."""
        if not self._open or self._open[-1].is_read:
            return []
        field = self._open.pop()
        is_shown, replacement = self.shows_text, _read_instruction(field)
        field.is_read, field.shows_result = True, replacement is None
        self._open.append(field)
        return replacement if replacement and is_shown else []

    def end(self) -> list[Element]:
        """Ends the innermost field, and returns what prints for it if it had no result."""
        replacement = self.start_result()
        del self._open[-1:]
        return replacement

    def finish(self) -> None:
        """Refuses a text in which a field that was never ended has hidden all the rest."""
        if not self.shows_text:
            raise damaged()


def _read_instruction(field: _Field) -> list[Element] | None:
    """Sets the address of a field that is a link. Returns what replaces its result, or None if that prints."""
    instruction = sanitize.drop_control_characters(field.instruction)
    name, *arguments = [quoted or word for quoted, word in _ARGUMENT.findall(instruction)] or [""]
    first = arguments[0] if arguments and not arguments[0].startswith("\\") else ""
    match name.upper():
        case "HYPERLINK":
            bookmark = arguments[arguments.index("\\l") + 1 :][:1] if "\\l" in arguments else []
            field.address = "#".join([first, *bookmark])
        case "REF" if first:
            field.address = f"#{first}"
        case "PAGEREF":
            return [carrying(PageReference(first))]
        case "TOC" if "\\c" not in arguments and "\\a" not in arguments:
            return [carrying(Separate("contents"))]
        case "TOC" | "INDEX" | "XE":
            message = "Word's index and its lists of figures are left out, since their page numbers would be wrong."
            return [warning(message, "Remove them if they have no use.", "index")]
        case "FORMCHECKBOX":
            box = field.start.find_child_or_null("w:ffData").find_child_or_null("w:checkBox")
            state = box.find_child("w:checked") or box.find_child("w:default")
            return [text_element("☑" if state and is_on(state) else "☐")]
        case "EQ" | "SYMBOL" | "MACROBUTTON" | "FORMDROPDOWN" | "AUTONUM" | "LISTNUM":  # Word saves no result for these
            return [warning(f"What Word's {name} field shows is left out.", "Type it as plain text.")]
    return None
