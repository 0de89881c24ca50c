"""Simplifies the runs of a Word paragraph for mammoth, so that it is given all that shows and nothing that does not."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from mammoth.docx.dingbats import dingbats

from publisher import sanitize
from publisher.errors import quote
from publisher.markdown.attributes import looks_secret
from publisher.markdown.notices import doubtful_secret
from publisher.word.archive import Relationship
from publisher.word.content import carrying, warning
from publisher.word.drawings import hidden_text_warning
from publisher.word.equations import equation_text
from publisher.word.fields import Fields
from publisher.word.styles import Styles, properties_of
from publisher.word.xml_tree import Element, descendants, element, is_on, text_element, text_of

DELETED = ("w:del", "w:moveFrom")
_EMPHASIS = ("w:b", "w:i", "w:u", "w:strike", "w:dstrike", "w:vertAlign")
_SIGNS = {"w:tab": " ", "w:ptab": " ", "w:noBreakHyphen": "-", "w:softHyphen": "\xad"}
_READ_ELSEWHERE = ("w:drawing", "w:pict", "w:object", "w:footnoteReference", "w:endnoteReference")


class _Run(NamedTuple):
    emphasis: tuple[tuple[str, str], ...]  # the names and values of its properties
    address: str
    children: list[Element]


class RunSimplifier:
    """Simplifies the paragraphs of one text in order. `read_object` gives what stands for a drawing or a note."""

    def __init__(
        self,
        styles: Styles,
        relationships: dict[str, Relationship],
        read_object: Callable[[Element], Iterable[Element]],
    ) -> None:
        self.styles, self.relationships, self.read_object = styles, relationships, read_object
        self.fields = Fields()
        self.hidden_runs = 0  # so far

    def simplify(self, paragraph: Element, is_hidden: bool) -> list[Element]:
        """Returns a paragraph's children. Word cuts text into many runs that look alike, and those are joined."""
        runs: list[_Run] = []
        for run in self._runs_in(paragraph, "", is_hidden):
            if runs and runs[-1][:2] == run[:2]:
                runs[-1].children.extend(run.children)
            elif run.children:
                runs.append(run)
        return list(map(_as_element, runs))

    def _runs_in(self, parent: Element, address: str, is_hidden: bool) -> Iterator[_Run]:
        """Yields the runs within an element. Any element that is not known here is taken to be only a wrapper."""
        for child in parent.children:
            if child.name == "w:r":
                yield self._run(child, address, is_hidden)
            elif child.name == "w:bookmarkStart":
                yield _Run((), "", [child])
            elif child.name == "w:hyperlink":
                yield from self._runs_in(child, self._address_of(child), is_hidden)
            elif child.name == "w:fldSimple":
                self.fields.begin(child)
                self.fields.add_instruction(child.attributes.get("w:instr", ""))
                replacement = self.fields.start_result()
                yield _Run((), "", [] if is_hidden else replacement)
                yield from self._runs_in(child, address, is_hidden)
                self.fields.end()
            elif child.name == "m:oMath":
                text = (
                    ""
                    if is_hidden or not self.fields.shows_text
                    else sanitize.drop_control_characters(equation_text(child))
                )
                notice = warning(f"An equation prints on one line, as {quote(text)}.", "Type it in plain signs.")
                yield _Run((), "", [text_element(text), notice] if text else [])
            elif child.name == "w:subDoc":
                yield _Run((), "", [other_document_warning()])
            elif child.name == "mc:AlternateContent":
                yield from self._runs_in(chosen_alternative(child), address, is_hidden)
            elif child.name not in (*DELETED, "w:pPr", "w:sdtPr"):
                yield from self._runs_in(child, address, is_hidden)

    def _address_of(self, link: Element) -> str:
        target = self.relationships.get(link.attributes.get("r:id"))
        address = target.target if target else ""
        bookmark = sanitize.drop_control_characters(link.attributes.get("w:anchor", ""))
        return f"{address.partition('#')[0]}#{bookmark}" if bookmark else address

    def _run(self, run: Element, address: str, is_hidden: bool) -> _Run:
        properties = properties_of(run, "w:rPr")
        doubts = []
        if "w:rStyle" in properties:
            style = self.styles.find(properties["w:rStyle"].attributes.get("w:val", ""))
            properties = style.run_properties | properties
            doubts = [_secret_words_warning(name) for name in style.names if looks_secret(name)]
        is_hidden = is_on(properties["w:vanish"]) if "w:vanish" in properties else is_hidden
        address = address or self.fields.address
        children = [*self._children_of(run, is_hidden), *doubts]
        if is_hidden and any(child.name != "w:rPr" for child in run.children):
            self.hidden_runs += 1
            return _Run((), "", [hidden_text_warning()])
        emphasis = tuple(
            (name.replace("dstrike", "strike"), properties[name].attributes.get("w:val", "1"))
            for name in _EMPHASIS
            if name in properties and is_on(properties[name]) and not (address and name == "w:u")
        )
        return _Run(emphasis, address, children)

    def _children_of(self, run: Element, is_hidden: bool) -> Iterator[Element]:
        for child in run.children:
            name = child.name
            if name == "w:fldChar":
                yield from self._field_mark(child)
            elif name == "w:instrText":
                self.fields.add_instruction(text_of(child))
            elif name == "w:rPr" or is_hidden or not self.fields.shows_text:
                continue
            elif name == "w:t":
                yield text_element(text_of(child))
            elif name in _SIGNS:
                yield text_element(_SIGNS[name])
            elif name in ("w:br", "w:cr"):
                yield child if child.attributes.get("w:type") in ("page", "column") else element("w:br")
            elif name == "w:sym":
                yield _symbol(child)
            elif name in _READ_ELSEWHERE:
                yield from self.read_object(child)
            elif name == "mc:AlternateContent":
                yield from self._children_of(chosen_alternative(child), is_hidden)
            elif name == "w:ruby":
                base, reading = (self._words_in(child.find_child_or_null(part)) for part in ("w:rubyBase", "w:rt"))
                yield from (*base, text_element("("), *reading, text_element(")"))
            elif name == "w:contentPart":
                yield warning("Handwriting is left out.", "Save it as a PNG or JPEG picture, and insert that.")

    def _words_in(self, parent: Element) -> list[Element]:
        return [child for run in self._runs_in(parent, "", False) for child in run.children]

    def _field_mark(self, mark: Element) -> list[Element]:
        kind = mark.attributes.get("w:fldCharType")
        if kind == "begin":
            self.fields.begin(mark)
            return []
        return self.fields.start_result() if kind == "separate" else self.fields.end()


def chosen_alternative(alternatives: Element) -> Element:
    """Returns the form to read of something that is saved twice: the newer for a drawing or an equation."""
    newer = alternatives.find_child("mc:Choice") or element("")
    is_known = any(part.name in ("w:drawing", "m:oMath") for part in descendants(newer))
    return newer if is_known else alternatives.find_child("mc:Fallback") or newer


def other_document_warning() -> Element:
    return warning("Another document within this one is left out.", "Paste its text in.")


def _secret_words_warning(style_name: str) -> Element:
    message = f"The style {quote(style_name)} is on only part of a paragraph, so it marks no secret."
    return carrying(doubtful_secret(message, "Give those words a paragraph of their own, in the style Secret."))


def _symbol(symbol: Element) -> Element:
    """Returns the Unicode sign for a character of a font such as Wingdings, or else a warning."""
    font, code = symbol.attributes.get("w:font", ""), symbol.attributes.get("w:char", "")
    with suppress(ValueError, KeyError):
        return text_element(chr(dingbats[font, int(code.upper().removeprefix("F0"), 16)]))
    return warning(f"A symbol from the font {quote(font)} is left out.", "Type it as a Unicode character.")


def _as_element(run: _Run) -> Element:
    properties = element("w:rPr", [element(name, value=value) for name, value in run.emphasis])
    simple_run = element("w:r", [properties])
    for is_text, group in groupby(run.children, lambda child: child.name == "w:t"):
        children = list(group)
        simple_run.children += [text_element("".join(map(text_of, children)))] if is_text else children
    if not run.address:
        return simple_run
    link = element("w:hyperlink", [simple_run])
    link.attributes["w:anchor"] = run.address  # which mammoth hands on as it is
    return link
