"""Builds the blocks of a Word document with the builder that Markdown uses, so that they are tidied in the same way."""

from itertools import groupby

from mammoth import documents
from msgspec import structs

from publisher.errors import quote
from publisher.locale.conventions import Conventions
from publisher.markdown.attributes import Attribute, looks_secret
from publisher.markdown.blocks import Block, Kind, Parsed
from publisher.markdown.leftovers import first_of_each_kind
from publisher.markdown.notices import Notice
from publisher.markdown.open_blocks import OpenBlocks
from publisher.richtext.inline import parts_of
from publisher.richtext.tree import Image
from publisher.word.box_styles import BoxStyles
from publisher.word.captions import with_captions
from publisher.word.content import (
    DocumentElement,
    ListItem,
    Note,
    ParagraphFormat,
    Separate,
    TextBox,
    format_of,
    formats_in,
)
from publisher.word.head_rows import count_head_rows
from publisher.word.inline import Piece, add_pieces, pieces_of, without_overall_bold
from publisher.word.reader import WordDocument

_KINDS_BY_ROLE: dict[str, Kind] = {"term": "term", "definition": "definition"}


def build_blocks(document: WordDocument, conventions: Conventions, own_boxes: frozenset[str]) -> Parsed:
    """Returns a document as the Markdown reader would return a text. `own_boxes` are the theme's kinds of box."""
    builder = _Builder(document, OpenBlocks(conventions, own_boxes))
    builder.add_all(document.children)
    blocks = builder.blocks.finish()
    notes = {}
    for name, note in builder.cited_notes.items():  # no note cites another
        note_builder = _Builder(document, OpenBlocks(conventions, own_boxes))
        note_builder.add_all(note.children)
        children = note_builder.blocks.finish()
        notes[name] = Block("note", children[0].line if children else 0, children=children, note_name=name)
        builder.blocks.notices += note_builder.blocks.notices
    return Parsed(blocks, notes, first_of_each_kind([*document.notices, *builder.blocks.notices]))


class _Builder:
    """Builds the body of a document, or one note."""

    def __init__(self, document: WordDocument, blocks: OpenBlocks) -> None:
        self.document, self.blocks = document, blocks
        self.cited_notes: dict[str, Note] = {}
        self._box_styles, self._table_depth = BoxStyles(blocks.own_boxes), 0

    def add_all(self, children: list[DocumentElement]) -> None:
        """Adds paragraphs and tables. Neighbours whose style names the same kind of box make one box."""
        for kind, group in groupby(
            zip(self._box_styles.kinds_of(children), children, strict=True), lambda pair: pair[0]
        ):
            members = [child for _, child in group]
            if not kind:
                self._add_neighbours(members)
                continue
            starts = [index for index, child in enumerate(members) if not index or self._box_styles.is_title(child)]
            for start, end in zip(starts, [*starts[1:], None], strict=True):
                self._add_box(kind, members[start:end])

    def _add_box(self, kind: str, children: list[DocumentElement]) -> None:
        form = format_of(children[0])
        self.blocks.line = form.line if form else self.blocks.line
        self.blocks.open("", box := Block("box", self.blocks.line, attributes=[Attribute(kind)] if kind else []))
        if kind and self._box_styles.is_title(children[0]):
            self._add_within(Block("caption", self.blocks.line), children[0], is_bold_already=True)
            children = children[1:]
        (self._add_neighbours if kind else self.add_all)(children)
        self.blocks.close("")
        if not (box.text or box.children or box.ids):
            self.blocks.siblings.pop()
        elif not box.text and [child.kind for child in box.children] == ["box"]:  # a text box in a box's style
            box.children[0].ids += box.ids
            self.blocks.siblings[-1] = box.children[0]

    def _add_neighbours(self, children: list[DocumentElement]) -> None:
        """Adds paragraphs and tables, with the lists that they make and each caption given to its neighbour."""
        open_items: list[ListItem] = []
        for child, caption in with_captions(children):
            form = format_of(child)
            if form is None and not isinstance(child, documents.Table):
                self._add_pieces(pieces_of(child))
                continue
            self.blocks.line = form.line if form else self.blocks.line
            is_a_heading = form is not None and form.role in ("title", "heading")
            self._enter_item(open_items, form.item if form and not is_a_heading else None)
            if form is None:
                self._add_table(child, caption)
            else:
                self._add_paragraph(child, form, caption)
        self._enter_item(open_items, None)

    def _enter_item(self, open_items: list[ListItem], item: ListItem | None) -> None:
        """Closes the lists that end before an item, and opens the item. With no item, it closes them all."""
        while open_items and (item is None or open_items[-1].depth > item.depth):
            self._close_item(open_items, with_list=True)
        if item is None or item.is_continuation:
            return
        continues_list = False
        if open_items and open_items[-1].depth == item.depth:
            continues_list = open_items[-1].list_id == item.list_id
            self._close_item(open_items, with_list=not continues_list)
        if not continues_list:
            self.blocks.open("", Block("list", self.blocks.line))
        self.blocks.open("", Block("item", self.blocks.line, label=item.label))
        open_items.append(item)

    def _close_item(self, open_items: list[ListItem], with_list: bool) -> None:
        open_items.pop()
        for _ in range(1 + with_list):
            self.blocks.close("")

    def _add_paragraph(self, paragraph: DocumentElement, form: ParagraphFormat, caption: DocumentElement) -> None:
        blocks = self.blocks
        if form.has_unknown_style and not (form.is_empty or self._box_styles.name_of(form)):
            message = f"The style {quote(form.style_names[0])} names no kind of box, so it prints as ordinary text."
            cure = "For a box, give it a name such as Sidebar, Example or Read Aloud. If not, use Normal."
            name = form.style_names[0]
            blocks.notify(Notice(0, message, cure, f"style {name}", may_leak=looks_secret(name)))
        if form.role == "contents":
            self._add_pieces([Piece(Separate("contents")), *filter(_is_no_text, pieces_of(paragraph))])
        elif form.role in ("title", "heading") and not form.is_empty and not self._table_depth:
            level = 1 if form.role == "title" else min(form.heading_level + self.document.has_title, 8)
            self._add_within(Block("heading", form.line, level=level), paragraph, is_bold_already=True)
        elif form.role == "code":
            self._add_code(paragraph)
        elif form.role in _KINDS_BY_ROLE and not form.is_empty:
            self._add_within(Block(_KINDS_BY_ROLE[form.role], form.line), paragraph)
        else:
            pieces = pieces_of(paragraph)
            if form.role in ("title", "heading", "subtitle", "caption"):
                pieces = [
                    piece.with_style("bold" if form.role in ("title", "heading") else "italic") for piece in pieces
                ]
            self._add_pieces([self._captioned(piece, caption) for piece in pieces] if caption else pieces, form.align)

    def _captioned(self, piece: Piece, caption: DocumentElement) -> Piece:
        """Returns a picture with its caption in it, and any other piece as it is."""
        if not isinstance(piece.content, Image):
            return piece
        add_pieces(self.blocks, pieces_of(caption))
        words, self.blocks.paragraph = self.blocks.open_paragraph().finish(), None
        return piece._replace(content=structs.replace(piece.content, children=parts_of(words)))

    def _add_code(self, paragraph: DocumentElement) -> None:
        pieces, siblings = pieces_of(paragraph), self.blocks.siblings
        text = "".join(piece.content for piece in pieces if isinstance(piece.content, str))
        if siblings and siblings[-1].kind == "code":
            siblings[-1].text = f"{siblings[-1].text}\n{text}"
        else:
            self.blocks.add(Block("code", self.blocks.line, text))
        self._add_pieces([piece for piece in pieces if not isinstance(piece.content, str)])

    def _add_within(self, block: Block, paragraph: DocumentElement, is_bold_already: bool = False) -> None:
        """Adds a block that holds one line, such as a heading. Breaks and pictures in it go before or after it."""
        pieces, form = pieces_of(paragraph), format_of(paragraph)
        if is_bold_already:
            pieces = without_overall_bold(pieces)
        if form and form.item and form.item.label:
            pieces.insert(0, Piece(f"{form.item.label} "))
        self._add_pieces([piece for piece in pieces if isinstance(piece.content, documents.Break)])
        self.blocks.open("", block)
        self._add_pieces([piece for piece in pieces if not piece.stands_apart])
        self.blocks.close("")
        self._add_pieces([p for p in pieces if p.stands_apart and not isinstance(p.content, documents.Break)])

    def _add_pieces(self, pieces: list[Piece], align: str = "") -> None:
        """Adds a paragraph, and then its text boxes."""
        blocks, line = self.blocks, self.blocks.line
        if align:
            blocks.wrap("aligned", align=align)
        self.cited_notes |= {content.name: content for content, _, _ in pieces if isinstance(content, Note)}
        for is_a_block, group in groupby(pieces, lambda piece: isinstance(piece.content, documents.Break | Separate)):
            if is_a_block:
                for piece in group:
                    self._add_interruption(piece.content)
            else:
                add_pieces(blocks, group)
        blocks.end_paragraph()
        if align:
            blocks.close("aligned")
        for piece in pieces:
            if isinstance(piece.content, TextBox) and piece.content.children:
                self._add_box("", piece.content.children)
                blocks.line = line

    def _add_interruption(self, content: DocumentElement) -> None:
        """Adds a rule, the contents, or a new page or column. The last do nothing in a table, a list or a box."""
        blocks = self.blocks
        blocks.end_paragraph()
        if isinstance(content, Separate):
            if not (content.kind == "contents" and blocks.siblings and blocks.siblings[-1].kind == "contents"):
                blocks.add(Block(content.kind, blocks.line))
        elif blocks.depth == blocks.innermost.is_wrapper:
            blocks.add(Block("break", blocks.line, break_kind=content.break_type))

    def _add_table(self, table: DocumentElement, caption: DocumentElement) -> None:
        """Adds a table. One of a single cell is how a box is drawn in Word."""
        blocks, rows = self.blocks, table.children
        if len(rows) == 1 and len(rows[0].children) == 1 and rows[0].children[0].children and not caption:
            self._add_box("", rows[0].children[0].children)
            return
        head_row_count = count_head_rows(rows, self.document.lines)
        blocks.open("", table_block := Block("table", blocks.line))
        if caption:
            self._add_within(Block("caption", blocks.line), caption, is_bold_already=True)
        self._table_depth += len(rows) > 1  # a single row with headings in it only sets text side by side
        for number, row in enumerate(rows):
            blocks.line = next((form.line for cell in row.children for form in formats_in(cell)), blocks.line)
            table_block.line = table_block.line if number else blocks.line
            blocks.open("", Block("row", blocks.line))
            for cell in row.children:
                self._add_cell(cell, is_head=number < head_row_count)
            blocks.close("")
        self._table_depth -= len(rows) > 1
        blocks.close("")

    def _add_cell(self, cell: DocumentElement, is_head: bool) -> None:
        blocks, forms = self.blocks, formats_in(cell)
        block = Block("cell", blocks.line, is_head=is_head, column_span=cell.colspan, row_span=cell.rowspan)
        block.align = forms[0].align if forms else ""
        blocks.open("", block)
        if len(cell.children) == len(forms) == 1 and forms[0].role == "text":
            pieces, item = pieces_of(cell.children[0]), forms[0].item
            if item and item.label:  # a column of rolls that Word numbers
                pieces.insert(0, Piece(item.label.rstrip(".)") if forms[0].is_empty else f"{item.label} "))
            self._add_pieces(without_overall_bold(pieces) if is_head else pieces)
        else:
            self.add_all(cell.children)
        blocks.close("")


def _is_no_text(piece: Piece) -> bool:
    return isinstance(piece.content, documents.Break | Notice | TextBox)
