"""A text's Markdown blocks as the book's. Its headings stand in line with the rest, until they are nested."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from msgspec import structs

from publisher.compose.book.link_targets import LinkTarget
from publisher.compose.book.links import ContentsReference, Links
from publisher.compose.book.markdown_tables import arranged
from publisher.compose.book.outline import Heading, Run
from publisher.compose.book.stat_boxes import with_stats
from publisher.compose.book.tags import Embedded, Filled
from publisher.compose.picture_finder import is_an_icon, with_placement
from publisher.document import prose
from publisher.document.tables import Cell, Column, Figure, Table
from publisher.errors import Place, Problem, Problems
from publisher.game.prose_template import place_in
from publisher.game.tables.markdown_tables import TableBlock
from publisher.game.yaml.nodes import Scalar
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Block, Parsed, walk
from publisher.markdown.flatten import unflatten
from publisher.media.file_types import SPREADSHEET_SUFFIXES
from publisher.richtext.inline import (
    find_all,
    has_paragraphs,
    is_blank,
    join,
    plain,
    replace,
    split,
    strip,
    styled,
    words_of,
)
from publisher.richtext.inline import walk as walk_inline
from publisher.richtext.tree import Citation, Image, Inline, Link, Node, NoteMark, Styled

_SAYS_NOTHING = re.compile(r"(?i)\S+\.(png|jpe?g|webp|gif|svg)|(background )?image|img|alt( text)?|picture|\d+(x\d+)?")
_BACK_TO = re.compile(r"(?i)#(|top|index|toc|contents|table-of-contents)")
STARTS: dict[str, Literal["column", "top", "page", "spread", "right"]] = {
    "column": "column", "top": "top", "page": "page", "spread": "spread", "right": "right",
}  # fmt: skip
_LINES_SEARCHED = 30
_LEAST_IN_CONTENTS = 6  # blocks: three items, each with its paragraph


def _number(block: Block, key: str, most: int) -> int:
    typed = block.value_of(key)
    return min(int(typed), most) if re.fullmatch("[0-9]{1,3}", typed) else 0


def _start_of(block: Block, place: Place) -> list[prose.Break]:
    start = STARTS.get(block.value_of("start"))
    return [prose.Break(place, start)] if start else []


def _only_link(text: Inline) -> Link | None:
    """Returns the link that is the whole of a text, in whatever style."""
    match text:
        case (Styled(children),):
            return _only_link(children)
        case (Link() as link,) if not any(isinstance(part, Image | Link) for part in walk_inline(link.children)):
            return link
    return None


class Context(NamedTuple):
    """What all the texts of one book share."""

    conventions: Conventions
    problems: Problems
    links: Links
    note_numbers: Iterator[int]
    named_table: Callable[[str, Place], Table | None]
    named_kinds: set[tuple[Path, str]]  # of notice, that each file has already been warned of


class MarkdownReader:
    """`filled` is what `typed` became when its tags were carried out, and `parsed` is that read as Markdown."""

    def __init__(self, context: Context, typed: Scalar, filled: Filled, parsed: Parsed) -> None:
        self.context, self.typed, self.filled, self.parsed = context, typed, filled, parsed
        self.links, self.targets = context.links, context.links.targets
        self._lines = filled.source.split("\n")
        self._numbers: dict[str, int] = {}  # of the notes, by label
        self._due: list[Block] = []  # notes that have been cited, and are yet to be placed
        self._last_title: Inline = ""

    def read(self, over: tuple[str, ...]) -> Run:
        """`over` are the titles that the text stands under."""
        for line, message, cure, kind in self.parsed.notices:
            place = self._place(line)
            if not kind or (place.file, kind) not in self.context.named_kinds:
                self.context.named_kinds.add((place.file, kind))
                self.context.problems.warn(Problem(place, self.filled.as_typed(message), cure))
        self._last_title = over[0] if over else ""
        run: Run = []
        for block in self.parsed.blocks:
            run += _start_of(block, self._place(block.line))
            if block.kind != "heading":
                run += self._named(block)
            elif run and isinstance(run[-1], Figure) and run[-1].is_beside:  # it is for the text that follows
                run.insert(-1, self._heading(block))
            else:
                run.append(self._heading(block))
            while self._due:
                note = self._due.pop(0)
                run.append(
                    prose.Note(self._place(note.line), self._numbers[note.note_name], self._blocks(note.children))
                )
        # Those that only other notes cite.
        uncited = [note for label, note in self.parsed.notes.items() if label not in self._numbers]
        return [*run, *(block for note in uncited for block in self._blocks(note.children))]

    def _place(self, line: int) -> Place:
        lines = self.filled.lines
        return place_in(self.typed, lines[min(line, len(lines) - 1)] if lines else line)

    def _text(self, text: Inline, line: int, table: Place | None = None) -> Inline:
        """Returns a block's text as the book has it: values filled in, notes numbered and links registered."""
        if isinstance(text, str):
            return text

        def composed(node: Node) -> Inline | Node | None:
            if isinstance(node, Embedded):
                cure = "Give the tag a paragraph of its own."
                self.context.problems.append(
                    Problem(self._place(line), "A table cannot stand in a title or a cell.", cure)
                )
                return ""
            return self._citation(node) if isinstance(node, NoteMark) else None

        text = replace(self.filled.text(text), composed)
        return self.links.register(text, lambda address: self._place_of(address, line), table)

    def _place_of(self, address: str, line: int) -> Place:
        """The line of its paragraph that a link is on."""
        lines = enumerate(self._lines[line : line + _LINES_SEARCHED], line)
        return self._place(next((number for number, text in lines if address in text), line))

    def _citation(self, mark: NoteMark) -> Citation:
        if mark.name not in self._numbers:
            self._numbers[mark.name] = next(self.context.note_numbers)
            self._due.append(self.parsed.notes[mark.name])
        number = self._numbers[mark.name]
        return Citation(number, prose.note_anchor(number))

    def _anchor(self, block: Block, title: Inline, called: str = "") -> str:
        """A link with no words takes the title, or else what the block is `called`, or else the heading above."""
        words = words_of(title)
        anchor, file = self.targets.new_anchor(words), self.typed.place.file
        self._last_title = title if block.kind == "heading" else self._last_title
        for name in (words, *map(self.filled.as_typed, block.ids)):
            if name:
                self.targets.add(name, LinkTarget(anchor, title or called or self._last_title), file)
        return anchor

    def _heading(self, block: Block) -> Heading:
        title = self._text(block.text, block.line)
        section = prose.Section(self._place(block.line), "minor", title, (), self._anchor(block, title))
        fit, is_listed = block.value_of("fit"), not (block.has_flag("no_toc") or block.has_flag("unlisted"))
        section = structs.replace(
            section, title=self._indexed(title, block), is_listed=is_listed, short_title=block.value_of("short")
        )
        return Heading(block.level, structs.replace(section, fit=fit if fit in ("page", "spread") else ""))

    def _indexed(self, title: Inline, block: Block) -> Inline:
        term = block.value_of("index")
        return self.links.indexed(title, term) if title and (term or block.has_flag("index")) else title

    def _blocks(self, blocks: Iterable[Block]) -> tuple[prose.Block, ...]:
        return tuple([one for block in blocks for one in self._named(block)])

    def _named(self, block: Block) -> Iterator[prose.Block]:
        """After a mark for links to lead to, if it has names and no title to carry them."""
        if block.ids and not (block.text and block.kind in ("heading", "box", "contents")):
            anchor = self._anchor(block, "", called=plain(block.text) if block.kind == "table" else "")
            self.links.spare.add(anchor)
            yield prose.Section(self._place(block.line), "minor", "", (), anchor)
        yield from self._block(block, self._place(block.line))

    def _block(self, block: Block, place: Place) -> Iterator[prose.Block]:
        kind = block.kind
        if kind == "paragraph":
            yield from self._paragraph(block, place)
        elif kind == "heading":  # within a box or a list
            yield structs.replace(self._heading(block).section, role="subsection", is_listed=False)
        elif kind == "list":
            yield self._list_of_links(block, place) or self._list(block, place)
        elif isinstance(block, TableBlock):
            yield from self._table(block, place)
        elif kind == "box":
            title = self._text(block.text, block.line)
            anchor, blocks = self._anchor(block, title) if title else "", self._blocks(block.children)
            across = _number(block, "across", 4) or int(block.has_flag("wide"))
            title, is_compact = self._indexed(title, block), block.has_flag("compact")
            yield with_stats(prose.Aside(place, block.box_style, title, blocks, anchor, (), across, is_compact))
        elif kind == "term":
            yield prose.Term(place, self._text(block.text, block.line))
        elif kind == "definition":
            yield prose.Definition(place, self._blocks(block.children))
        elif kind == "code":
            if (code := self.filled.as_typed(plain(block.text))).strip():
                yield prose.Verbatim(place, code)
        elif kind == "contents":
            title, contents = self._text(block.text, block.line), prose.Contents(place, ())
            if title:
                yield prose.Section(place, "minor", title, (contents,), self._anchor(block, title), is_listed=False)
            else:
                yield contents
        elif kind in ("rule", "break"):
            yield prose.Break(place, block.break_kind if kind == "break" else "rule")
        elif self.parsed.notes.get(block.note_name) is not block:  # a note that nothing cites prints where it stands
            yield from self._blocks(block.children)

    def _paragraph(self, block: Block, place: Place) -> Iterator[prose.Block]:
        text = self.filled.text(block.text)
        if has_paragraphs(text):
            yield from self._blocks(unflatten(structs.replace(block, ids=[]), text))
            return
        if find_all(text, Image):
            has_words = any(plain(piece).strip() for piece in split(text, Image) if not isinstance(piece, Image))
            text = replace(
                text, lambda node: self._picture(node, block, has_words) if isinstance(node, Image) else None
            )
        words: Inline = ""
        for piece in split(text, Embedded) if find_all(text, Embedded) else [text]:
            if not isinstance(piece, Embedded):
                words = join(words, piece)
            elif isinstance(piece.block, Figure) and piece.block.position in ("left", "right"):
                yield piece.block  # before the paragraph that is to run round it
            else:
                yield from (*self._words(words, block, place), piece.block)
                words = ""
        yield from self._words(words, block, place)

    def _words(self, text: Inline, block: Block, place: Place) -> Iterator[prose.Paragraph]:
        if not is_blank(text):
            link = _only_link(text := strip(text))
            is_back_link = bool(link and _BACK_TO.fullmatch(link.address))
            yield prose.Paragraph(place, self._text(text, block.line), block.align, is_back_link)

    def _picture(self, image: Image, block: Block, is_among_words: bool) -> Inline | Node:
        """Returns a paragraph's picture as a figure or a table, as it is if it is an icon, or as its caption."""
        place = self._place_of(image.source, block.line)
        caption = "" if _SAYS_NOTHING.fullmatch(plain(image.children)) else join(image.children)
        if image.source.lower().endswith(SPREADSHEET_SUFFIXES):
            if table := self.context.named_table(unquote(image.source), place):
                return Embedded(structs.replace(table, title=self._text(join(image.children), block.line)))
        elif picture := self.links.pictures.find(image.source, place):
            if is_among_words and is_an_icon(picture, image.placement):
                return image
            description = image.description or plain(caption) or self.context.conventions.words["picture"]
            figure = Figure(place, picture, description, self._text(caption, block.line))
            return Embedded(with_placement(figure, image.placement))
        return styled(caption, "italic")

    def _list(self, block: Block, place: Place) -> prose.List:
        items = [
            prose.ListItem(self._place(item.line), self._blocks(item.children), item.label) for item in block.children
        ]
        return prose.List(place, tuple(items))

    def _list_of_links(self, block: Block, place: Place) -> prose.Contents | None:
        """A list of nothing but links within the book is a list of contents."""
        inner = list(walk(block.children))
        if len(inner) < _LEAST_IN_CONTENTS or any(
            one.kind not in ("list", "item", "paragraph") or one.ids for one in inner
        ):
            return None
        links = [_only_link(self.filled.text(one.text)) for one in inner if one.kind == "paragraph"]
        if not all(link and link.children and not link.is_on_the_web for link in links):
            return None
        return prose.Contents(place, tuple(self._entries(block, 1)), is_typed=True)

    def _entries(self, block: Block, level: int) -> Iterator[prose.ContentsEntry]:
        for item in block.children:
            for child in item.children:
                if link := _only_link(self.filled.text(child.text)):
                    place, title = self._place(child.line), f"{item.label} {plain(link.children)}".strip()
                    yield ContentsReference(place, level, title, "", self.links.add_waiting(link, place))
                else:
                    yield from self._entries(child, level + 1)

    def _table(self, block: TableBlock, place: Place) -> Iterator[prose.Block]:
        own = arranged(block, self.context.conventions, self.filled.text)
        columns = [
            Column(place, self._text(cell.text, cell.line, place), style, align, stands_apart=stands_apart)
            for cell, style, align, stands_apart in own.heads
        ]
        body = [
            tuple([Cell(self._place(cell.line), self._text(cell.text, cell.line, place), rolls=on) for cell, on in row])
            for row in own.rows
        ]
        anchor = self.targets.new_anchor(plain(block.text))
        self.links.spare.add(anchor)
        self.targets.add_rows(own.names, LinkTarget(anchor, "", place))
        title = self._text(block.text, block.line)
        if title:
            self.targets.add(plain(title), LinkTarget(anchor, title), place.file)
        yield prose.Section(place, "minor", "", (), anchor)
        table = Table(
            place,
            tuple(columns),
            tuple(body),
            title,
            is_wide=block.has_flag("wide"),
            runs=_number(block, "fold", 6) or int(not own.may_fold and own.typed_runs == 1),
            typed_runs=own.typed_runs,
            is_rolled=own.is_rolled,
            rolled_on=own.rolled_on,
            roll_column=own.roll_column,
        )
        yield self.links.with_rows_indexed(table) if block.has_flag("index") else table
