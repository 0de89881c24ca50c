"""Reads a Word file into mammoth's paragraphs and tables, with its tracked changes accepted."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mammoth.docx import body_xml

from publisher import sanitize
from publisher.markdown.notices import Notice
from publisher.richtext.tree import Image
from publisher.word.archive import Archive, Relationship, open_archive
from publisher.word.content import DocumentElement, Note, ParagraphFormat, carrying, warning
from publisher.word.drawings import hidden_text_warning, read_drawing
from publisher.word.numbering import Numbering
from publisher.word.runs import DELETED, RunSimplifier, chosen_alternative, other_document_warning
from publisher.word.styles import Styles, outline_level, properties_of
from publisher.word.xml_tree import (
    Element,
    damaged,
    descendants,
    element,
    is_on,
    text_of,
    value_of,
    whole_number,
)
from publisher.work_budget import WorkBudget

_ALIGNMENTS = {"center": "centre", "right": "right", "end": "right"}
_BLOCKS = ("w:p", "w:tbl", "w:bookmarkStart", "m:oMath", "w:r", "w:altChunk")
_MOST_COLUMNS = 63  # as in Word
_WORK_PER_PARAGRAPH, _WORK_PER_RUN, _WORK_PER_CELL = 100, 40, 20


class Line(NamedTuple):
    """A paragraph's plain words, and those of the heading that it stands under."""

    words: str
    heading: str


class WordDocument(NamedTuple):
    """The paragraphs and tables of a Word file. It has a line for each paragraph, by which a message can find that."""

    children: list[DocumentElement]
    lines: list[Line]
    notices: list[Notice]  # about the whole file
    has_title: bool  # a paragraph has the Title style, so the headings stand under that


def read_document(path: Path, work_budget: WorkBudget) -> WordDocument:
    """Reads a Word file, or raises a fault that says why it is refused. Its comments are never unpacked."""
    with open_archive(path, work_budget) as archive:
        return _DocumentReader(archive, work_budget).read()


class _DocumentReader:
    """Holds what the body, the notes and the text boxes of one file share."""

    def __init__(self, archive: Archive, work_budget: WorkBudget) -> None:
        self.archive, self.work_budget = archive, work_budget
        self._main_part = _part_named("officeDocument", archive.relationships(""), "word/document.xml")
        self._relationships = archive.relationships(self._main_part)
        self.styles = Styles(archive.xml(_part_named("styles", self._relationships, "word/styles.xml")))
        numbering = archive.xml(_part_named("numbering", self._relationships, "word/numbering.xml"))
        self.numbering = Numbering(numbering, self.styles)
        self.lines, self.heading = [Line("", "")], ""  # the first line stands for the whole file
        self.has_title = False
        self._unread_notes: dict[str, tuple[Element, dict[str, Relationship]]] = {}
        self._notes: dict[str, Note] = {}

    def read(self) -> WordDocument:
        if not (body := self.archive.xml(self._main_part).find_child("w:body")):
            raise damaged()
        for kind in ("footnote", "endnote"):
            part = _part_named(f"{kind}s", self._relationships, f"word/{kind}s.xml")
            relationships = self.archive.relationships(part)
            for note in self.archive.xml(part).find_children(f"w:{kind}"):
                self._unread_notes[f"{kind} {note.attributes.get('w:id')}"] = note, relationships
        children = _TextReader(self, self._relationships, may_cite_notes=True).read(body)
        return WordDocument(children, self.lines, list(self._running_text_notices()), self.has_title)

    def note(self, reference: Element) -> Element:
        """Returns what stands for the mark of a note. A note is read when it is first cited."""
        name = f"{reference.name.removeprefix('w:').removesuffix('Reference')} {reference.attributes.get('w:id')}"
        if name in self._unread_notes:
            note, relationships = self._unread_notes.pop(name)
            self._notes[name] = Note(name, _TextReader(self, relationships, may_cite_notes=False).read(note))
        return carrying(self._notes[name]) if name in self._notes else _missing_note()

    def _running_text_notices(self) -> Iterator[Notice]:
        """Yields a notice if a header or a footer says more than the page's number."""
        for source in self._relationships.values():
            if source.kind in ("header", "footer") and not source.is_external:
                parts = descendants(self.archive.xml(source.target))
                if re.search(r"(?i)\b(?!page\b)[^\W\d]{3}", "".join(text_of(t) for t in parts if t.name == "w:t")):
                    message = "Word's headers and footers are left out, since the book has its own."
                    yield Notice(0, message, "If their words are for readers, move them into the text.")
                    return


class _TextReader:
    """Reads a body, a note or a text box. It simplifies the XML to what prints, which mammoth then reads."""

    def __init__(self, document: _DocumentReader, relationships: dict[str, Relationship], may_cite_notes: bool) -> None:
        self.document, self.relationships, self.may_cite_notes = document, relationships, may_cite_notes
        self._runs = RunSimplifier(document.styles, relationships, self._read_object)

    def read(self, text: Element) -> list[DocumentElement]:
        blocks = self._blocks(text, is_hidden=False)
        self._runs.fields.finish()
        return list(body_xml.reader().read_all(blocks).value)

    def _read_object(self, source: Element) -> Iterator[Element]:
        if source.name.endswith("Reference"):
            yield self.document.note(source) if self.may_cite_notes else _missing_note()
        else:
            inner_reader = _TextReader(self.document, self.relationships, self.may_cite_notes)
            yield from read_drawing(source, self.document.archive, self.relationships, inner_reader.read)

    def _blocks(self, parent: Element, is_hidden: bool) -> list[Element]:
        """Returns the paragraphs, tables and bookmarks in an element. A paragraph whose end is deleted runs on."""
        blocks: list[Element] = []
        unended: list[Element] = []
        for child in _unwrapped(parent, _BLOCKS):
            if child.name == "w:p":
                unended.append(child)
                if not any(map(child.find_child_or_null("w:pPr").find_child_or_null("w:rPr").find_child, DELETED)):
                    blocks.append(self._paragraph(unended, is_hidden))
                    unended = []
            elif child.name == "w:tbl":
                blocks += [self._paragraph(unended, is_hidden, is_deleted=True)] if unended else []
                blocks += self._table(child, is_hidden)
                unended = []
            elif child.name in ("m:oMath", "w:r"):  # which some programs write with no paragraph round it
                blocks.append(self._paragraph([element("w:p", [child])], is_hidden))
            elif child.name == "w:bookmarkStart":
                blocks.append(child)
            else:
                blocks.append(other_document_warning())
        return [*blocks, self._paragraph(unended, is_hidden, is_deleted=True)] if unended else blocks

    def _paragraph(self, parts: list[Element], is_hidden: bool, is_deleted: bool = False) -> Element:
        """Joins Word paragraphs that show as one into a paragraph for mammoth, with the last one's properties."""
        document, hidden_before = self.document, self._runs.hidden_runs
        line = len(document.lines)
        document.lines.append(Line("", document.heading))  # before those of its notes and text boxes
        runs = []
        for part in parts:
            style = document.styles.find(value_of(part.find_child_or_null("w:pPr"), "w:pStyle"))
            runs += self._runs.simplify(part, is_hidden or style.hides)
        words = _words_of(runs)
        document.work_budget.spend(_WORK_PER_PARAGRAPH + _WORK_PER_RUN * len(runs) + len(words))
        properties = properties_of(parts[-1], "w:pPr")
        role, level = style.role, style.heading_level
        if role == "text" and (level := outline_level(properties)):
            role = "heading"
        if role in ("heading", "title") and words:
            document.heading = words
            document.has_title |= role == "title"
        document.lines[line] = Line(words, document.heading)
        is_empty = not (words or _has_picture(runs))
        is_gone = is_empty and (is_deleted or self._runs.hidden_runs > hidden_before)
        item = None if is_gone else document.numbering.next_item(properties, style)
        side = (style.paragraph_properties | properties).get("w:jc")
        align = _ALIGNMENTS.get(side.attributes.get("w:val"), "") if side else ""
        form = ParagraphFormat(line, role, level, style.names, style.is_unknown, align, item, is_empty)
        return element("w:p", [*runs, carrying(form)])

    def _table(self, table: Element, is_hidden: bool) -> list[Element]:
        """Returns a table without its deleted and hidden rows, after a warning if any are hidden."""
        style = self.document.styles.find(value_of(table.find_child_or_null("w:tblPr"), "w:tblStyle"))
        is_hidden, has_hidden_rows = is_hidden or style.hides, False
        rows, width = [], 0
        for row in _unwrapped(table, ("w:tr",)):
            properties = properties_of(row, "w:trPr")
            if "w:del" in properties:
                continue
            hidden_before = self._runs.hidden_runs
            cells = self._cells(row, is_hidden or ("w:hidden" in properties and is_on(properties["w:hidden"])))
            if self._runs.hidden_runs > hidden_before and not (_words_of(cells) or _has_picture(cells)):
                has_hidden_rows = True
                continue
            is_head = "w:tblHeader" in properties and is_on(properties["w:tblHeader"])
            rows.append(element("w:tr", [element("w:trPr", [element("w:tblHeader")] * is_head), *cells]))
            width = max(width, sum(map(_columns_spanned, cells)))
        self.document.work_budget.spend(len(rows) * width * _WORK_PER_CELL)
        return [hidden_text_warning()] * has_hidden_rows + [element("w:tbl", rows)] * bool(rows)

    def _cells(self, row: Element, is_hidden: bool) -> list[Element]:
        """Returns a row's cells, with empty ones where it starts late. Each keeps only its merges as properties."""
        skipped = min(whole_number(value_of(row.find_child_or_null("w:trPr"), "w:gridBefore")), _MOST_COLUMNS)
        cells = [_cell(1, []) for _ in range(skipped)]
        for cell in _unwrapped(row, ("w:tc",)):
            properties = properties_of(cell, "w:tcPr")
            if "w:cellDel" in properties:
                continue
            if cells and "w:hMerge" in properties and properties["w:hMerge"].attributes.get("w:val") != "restart":
                cells[-1].children[0].children[0] = element("w:gridSpan", value=str(_columns_spanned(cells[-1]) + 1))
                continue
            cells.append(_cell(_columns_spanned(cell), self._blocks(cell, is_hidden)))
            cells[-1].children[0].children += [properties["w:vMerge"]] if "w:vMerge" in properties else []
        return cells


def _part_named(kind: str, relationships: dict[str, Relationship], usual: str) -> str:
    return next((source.target for source in relationships.values() if source.kind == kind), usual)


def _missing_note() -> Element:
    return warning("A note that is cited here is missing, or stands within another note.", "Insert it again.")


def _unwrapped(parent: Element, names: tuple[str, ...]) -> Iterator[Element]:
    """Yields the children with these names, and those within wrappers such as content controls, unless deleted."""
    for child in parent.children:
        if child.name in names:
            yield child
        elif child.name == "mc:AlternateContent":
            yield from _unwrapped(chosen_alternative(child), names)
        elif child.name not in DELETED:
            yield from _unwrapped(child, names)


def _cell(columns: int, blocks: list[Element]) -> Element:
    return element("w:tc", [element("w:tcPr", [element("w:gridSpan", value=str(columns))]), *blocks])


def _columns_spanned(cell: Element) -> int:
    return min(whole_number(value_of(cell.find_child_or_null("w:tcPr"), "w:gridSpan")), _MOST_COLUMNS) or 1


def _words_of(runs: list[Element]) -> str:
    parts = descendants(element("", runs))
    text = "".join(text_of(part) if part.name == "w:t" else " " * (part.name == "w:br") for part in parts)
    return sanitize.drop_control_characters(text).strip()


def _has_picture(runs: list[Element]) -> bool:
    return any(isinstance(part.attributes.get("w:name"), Image) for part in descendants(element("", runs)))
