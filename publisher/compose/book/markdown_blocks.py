"""Converts the blocks of parsed Markdown into the book's nodes. Headings stay in line, for `outline.py` to nest."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from msgspec import structs

from publisher.compose.book.embeds import Embeds
from publisher.compose.book.link_targets import LinkTarget
from publisher.compose.book.links import Links, PendingContentsEntry
from publisher.compose.book.markdown_tables import compose_table, row_names
from publisher.compose.book.outline import FlatBlocks, Heading
from publisher.compose.book.secret_filter import SecretFilter
from publisher.compose.book.section_settings import break_for_start, column_count
from publisher.compose.book.stat_blocks import with_table_as_stats
from publisher.compose.book.template_tags import EmbeddedBlock, ExpandedText
from publisher.compose.book.typed_keys import take_keys, warn_of_stray_keys
from publisher.compose.picture_finder import is_an_icon, with_placement
from publisher.document import prose
from publisher.document.tables import Cell, Figure, Table
from publisher.errors import Place, Problem, Problems
from publisher.formula.game_table import NumberRange
from publisher.game.manuscript.embeds import Excerpt
from publisher.game.model import Theme
from publisher.game.prose_template import place_in
from publisher.game.tables.markdown_tables import TableBlock, parse_remaining_tables
from publisher.game.yaml.nodes import Scalar
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Block, Parsed, walk
from publisher.markdown.flatten import unflatten
from publisher.markdown.secrets import is_secret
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
from publisher.richtext.secrets import has_secrets, public_text
from publisher.richtext.tree import Citation, Image, Inline, Link, Node, NoteMark, Secret, Styled

_MEANINGLESS_CAPTION = re.compile(
    r"(?i)\S+\.(png|jpe?g|webp|gif|svg)|(background )?image|img|alt( text)?|picture|\d+(x\d+)?"
)
_BACK_LINK = re.compile(r"(?i)#(|top|index|toc|contents|table-of-contents)")
_LINES_SEARCHED = 30  # for a link's address, from the start of its paragraph
_FEWEST_IN_CONTENTS = 6  # blocks: three items, each with its paragraph


def _number_attribute(block: Block, key: str, most: int) -> int:
    """Returns the number in an attribute such as `fold=2`, held to a limit, or 0 if there is none."""
    value = block.value_of(key)
    return min(int(value), most) if re.fullmatch("[0-9]{1,3}", value) else 0


def _only_link(text: Inline) -> Link | None:
    """Returns the link that is the whole of a text, in whatever style."""
    match text:
        case (Styled(children),):
            return _only_link(children)
        case (Link() as link,) if not any(isinstance(part, Image | Link) for part in walk_inline(link.children)):
            return link
    return None


def _with_key_lists(blocks: Iterable[Block]) -> Iterator[tuple[Block, Block | None]]:
    """Yields each block with the list of keys that follows it, if one does. Such a list is not yielded by itself."""
    for block, following in pairwise([*blocks, None]):
        if block and not block.holds_keys:
            yield block, following if following and following.holds_keys else None


class BookContext(NamedTuple):
    """What all the texts of one book share."""

    conventions: Conventions
    theme: Theme
    problems: Problems
    links: Links
    note_numbers: Iterator[int]
    named_table: Callable[[str, Place], Table | None]  # makes the table that `![](tables/finds.csv)` asks for
    reported_notices: set[tuple[Path, str]]  # the kinds of notice that each file has already been warned of
    secrets: SecretFilter
    embeds: Embeds


class BlockConverter:
    """Converts one text. `expanded` is the `source_text` with its tags carried out, and `parsed` is its Markdown.

    If the text is an embedded note, `within` has its excerpt, after those of any notes that embed it.
    """

    def __init__(
        self,
        context: BookContext,
        source_text: Scalar,
        expanded: ExpandedText,
        parsed: Parsed,
        within: tuple[Excerpt, ...] = (),
    ) -> None:
        self._within = within
        self._embedded_footnotes: list[prose.Note] = []  # of the notes that the current block embeds
        self.context, self.source_text, self.expanded, self.parsed = context, source_text, expanded, parsed
        self.links, self.targets = context.links, context.links.targets
        self._lines = expanded.source.split("\n")
        self._note_numbers: dict[str, int] = {}  # by the notes' names
        self._notes_to_place: list[Block] = []  # notes that have been cited, and are yet to be placed
        self._last_title: Inline = ""

    def convert(self, titles_above: tuple[str, ...]) -> FlatBlocks:
        """Returns the text's headings and blocks. Each footnote follows the block that first cites it."""
        self._report_notices()
        self._last_title = titles_above[0] if titles_above else ""
        blocks: FlatBlocks = []
        for block, key_list in _with_key_lists(self.parsed.blocks):
            blocks += break_for_start(block.value_of("start"), self._place(block.line))
            if block.kind != "heading":
                blocks += self._block_with_keys(block, key_list)
            elif blocks and isinstance(blocks[-1], Figure) and blocks[-1].is_beside:
                blocks.insert(-1, self._heading(block))  # the picture belongs beside the text under the heading
            else:
                blocks.append(self._heading(block))
            blocks += self._cited_notes()
        # A note that only other notes cite has no number, and prints at the end as ordinary text.
        unplaced = [note for name, note in self.parsed.notes.items() if name not in self._note_numbers]
        return [*blocks, *(block for note in unplaced for block in self._blocks(note.children))]

    def _cited_notes(self) -> list[prose.Note]:
        """Returns the footnotes that have been cited since it was last called."""
        notes = []
        while self._notes_to_place:
            note = self._notes_to_place.pop(0)
            number = self._note_numbers[note.note_name]
            notes.append(prose.Note(self._place(note.line), number, self._blocks(note.children)))
        notes, self._embedded_footnotes = notes + self._embedded_footnotes, []
        return sorted(notes, key=lambda note: note.number)

    def _embed(self, link: Link, line: int) -> Inline | None:
        """Returns the blocks of a note that is not otherwise in the book, or None if the embed is only a link."""
        excerpt = self.context.embeds.excerpt(link.address, self._place_of(link.address, line), self._within)
        if not isinstance(excerpt, Excerpt):
            return None if excerpt == "link" else join(link.children)
        secrets = self.context.secrets
        if excerpt.is_secret and secrets.is_for_players:
            return ""
        parsed = secrets.markdown(excerpt.parsed, partial(place_in, excerpt.note), is_a_file=False)
        parsed = parse_remaining_tables(parsed, excerpt.titles, self.context.conventions, lambda text: text)
        expanded = ExpandedText("", [], [])
        converter = BlockConverter(self.context, excerpt.note, expanded, parsed, (*self._within, excerpt))
        converter._report_notices()
        blocks = converter._blocks(parsed.blocks)
        self._embedded_footnotes += converter._cited_notes()
        if excerpt.is_secret and blocks and not is_secret(excerpt.parsed.blocks[0]):
            blocks = (secrets.box(prose.Aside(self._place(line), "aside", "", blocks, name="secret"), is_secret=True),)
        return tuple(map(EmbeddedBlock, blocks)) or ""

    def _report_notices(self) -> None:
        """Warns of what the Markdown reader did not understand. A kind of notice is given once for each file."""
        for line, message, cure, kind, _ in self.parsed.notices:
            place = self._place(line)
            if not kind or (place.file, kind) not in self.context.reported_notices:
                self.context.reported_notices.add((place.file, kind))
                self.context.problems.warn(Problem(place, self.expanded.with_plain_values(message), cure))

    def _place(self, line: int) -> Place:
        """Returns where a line of the expanded text was typed."""
        return self.expanded.place_of_line(self.source_text, line)

    def _text(self, text: Inline, line: int, table: Place | None = None) -> Inline:
        """Returns a block's text as the book has it: values filled in, notes numbered and links registered."""
        if isinstance(text, str):
            return text

        def convert_node(node: Node) -> Inline | Node | None:
            if isinstance(node, EmbeddedBlock):
                cure = "Give the tag a paragraph of its own."
                self.context.problems.append(
                    Problem(self._place(line), "A table cannot stand in a title or a cell.", cure)
                )
                return ""
            return self._citation(node) if isinstance(node, NoteMark) else None

        text = replace(self.context.secrets.text(self.expanded.with_values(text), self._place(line)), convert_node)
        return self.links.register(text, lambda address: self._place_of(address, line), table)

    def _place_of(self, address: str, line: int) -> Place:
        """Returns the line that an address is typed on, within the paragraph that starts at this line."""
        lines = enumerate(self._lines[line : line + _LINES_SEARCHED], line)
        return self._place(next((number for number, text in lines if address in text), line))

    def _citation(self, mark: NoteMark) -> Citation:
        """Numbers a footnote when it is first cited, and queues it to follow the current block."""
        if mark.name not in self._note_numbers:
            self._note_numbers[mark.name] = next(self.context.note_numbers)
            self._notes_to_place.append(self.parsed.notes[mark.name])
        number = self._note_numbers[mark.name]
        return Citation(number, prose.note_anchor(number))

    def _add_anchor(self, block: Block, title: Inline, fallback_title: str = "") -> str:
        """Makes an anchor for a block, and lets links find it by its title and its ids.

        A link with no words prints the title, or else the fallback, or else the heading above.
        """
        words = words_of(title)
        anchor, file = self.targets.new_anchor(words), self.source_text.place.file
        self._last_title = title if block.kind == "heading" else self._last_title
        typed_title = self.expanded.with_values(block.text) if title else ""
        name_for_links = words_of(public_text(typed_title)) if has_secrets(typed_title) else words  # as players see it
        for name in (name_for_links, *map(self.expanded.with_plain_values, block.ids)):
            if name:
                self.targets.add(name, LinkTarget(anchor, title or fallback_title or self._last_title), file)
        return anchor

    def _heading(self, block: Block) -> Heading:
        title = self._text(block.text, block.line)
        anchor, fit = self._add_anchor(block, title), block.value_of("fit")
        section = prose.Section(
            self._place(block.line),
            "minor",
            self._title_for_index(title, block),
            (),
            anchor,
            badge=self.context.secrets.badge(is_secret(block)),
            is_secret=is_secret(block),
            is_listed=not (block.has_flag("no_toc") or block.has_flag("unlisted")),
            short_title=block.value_of("short"),
            columns=column_count(block.value_of("columns")),
            page_style=block.value_of("page"),
            is_numbered=not (block.has_flag("unnumbered") or block.has_flag("-")),
        )
        return Heading(block.level, structs.replace(section, fit=fit if fit in ("page", "spread") else ""))

    def _title_for_index(self, title: Inline, block: Block) -> Inline:
        term = block.value_of("index")
        return self.links.add_to_index(title, term) if title and (term or block.has_flag("index")) else title

    def _blocks(self, blocks: Iterable[Block]) -> tuple[prose.Block, ...]:
        return tuple([converted for pair in _with_key_lists(blocks) for converted in self._block_with_keys(*pair)])

    def _block_with_keys(self, block: Block, key_list: Block | None) -> list[prose.Block]:
        """Converts a block, and gives its picture the keys that follow it."""
        blocks = list(self._block_with_anchor(block))
        if key_list:
            rest = take_keys(blocks, key_list, self._place, self.expanded.with_values, self.context.problems)
            if rest.children and not self.context.secrets.is_for_players:  # a mistyped key may name a secret room
                blocks.append(self._list(rest, self._place(rest.line)))
        return blocks

    def _block_with_anchor(self, block: Block) -> Iterator[prose.Block]:
        """Converts a block. If it has ids and no title to carry them, an empty section before it is their anchor."""
        if block.ids and not (block.text and block.kind in ("heading", "box", "contents")):
            anchor = self._add_anchor(block, "", fallback_title=plain(block.text) if block.kind == "table" else "")
            self.links.unused_anchors.add(anchor)
            yield prose.Section(self._place(block.line), "minor", "", (), anchor)
        yield from self._block(block, self._place(block.line))

    def _block(self, block: Block, place: Place) -> Iterator[prose.Block]:
        """Converts a block of any kind, but for a heading at the top level."""
        kind = block.kind
        if kind == "paragraph":
            yield from self._paragraph(block, place)
        elif kind == "heading":  # within a box or a list
            yield structs.replace(self._heading(block).section, role="subsection", is_listed=False)
        elif kind == "list":
            warn_of_stray_keys(block, place, self.context.problems)
            yield self._typed_contents(block, place) or self._list(block, place)
        elif isinstance(block, TableBlock):
            yield from self._table(block, place)
        elif kind == "box":
            yield self._box(block, place)
        elif kind == "term":
            yield prose.Term(place, self._text(block.text, block.line))
        elif kind == "definition":
            yield prose.Definition(place, self._blocks(block.children))
        elif kind == "code":
            if (code := self.expanded.with_plain_values(plain(block.text))).strip():
                yield prose.Verbatim(place, code)
        elif kind == "contents":
            title, contents = self._text(block.text, block.line), prose.Contents(place, ())
            if title:
                yield prose.Section(place, "minor", title, (contents,), self._add_anchor(block, title), is_listed=False)
            else:
                yield contents
        elif kind in ("rule", "break"):
            yield prose.Break(place, block.break_kind if kind == "break" else "rule")
        elif self.parsed.notes.get(block.note_name) is not block:  # a note that nothing cites prints where it stands
            yield from self._blocks(block.children)

    def _box(self, block: Block, place: Place) -> prose.Aside:
        title = self._text(block.text, block.line)
        anchor = self._add_anchor(block, title) if title else ""
        box = prose.Aside(
            place,
            role=self.context.theme.box_role(block.box_style),
            name=block.box_style,
            blocks=self._blocks(block.children),
            title=self._title_for_index(title, block),
            anchor=anchor,
            across=_number_attribute(block, "across", 4) or int(block.has_flag("wide")),
            is_compact=block.has_flag("compact"),
        )
        return self.context.secrets.box(with_table_as_stats(box), is_secret(block))

    def _paragraph(self, block: Block, place: Place) -> Iterator[prose.Block]:
        """Converts a paragraph, which is cut wherever a figure or a table stands in it."""
        text = self.expanded.with_values(block.text)
        if has_paragraphs(text):
            yield from self._blocks(unflatten(structs.replace(block, ids=[]), text))
            return
        if any(link.is_embed for link in find_all(text, Link)):
            text = replace(
                text, lambda node: self._embed(node, block.line) if isinstance(node, Link) and node.is_embed else None
            )
        if find_all(text, Image):
            has_words = any(plain(piece).strip() for piece in split(text, Image) if not isinstance(piece, Image))
            secret_pictures = [image for secret in find_all(text, Secret) for image in find_all(secret.children, Image)]
            text = replace(
                text,
                lambda node: (
                    self._picture(node, block, has_words, node in secret_pictures) if isinstance(node, Image) else None
                ),
            )
        words: Inline = ""
        for piece in split(text, EmbeddedBlock) if find_all(text, EmbeddedBlock) else [text]:
            if not isinstance(piece, EmbeddedBlock):
                words = join(words, piece)
            elif isinstance(piece.block, Figure) and piece.block.is_beside:
                yield piece.block  # before the paragraph that is to run round it
            else:
                yield from (*self._text_paragraph(words, block, place), piece.block)
                words = ""
        yield from self._text_paragraph(words, block, place)

    def _text_paragraph(self, text: Inline, block: Block, place: Place) -> Iterator[prose.Paragraph]:
        if not is_blank(text):
            link = _only_link(text := strip(text))
            is_back_link = bool(link and _BACK_LINK.fullmatch(link.address))
            yield prose.Paragraph(place, self._text(text, block.line), block.align, is_back_link)

    def _picture(self, image: Image, block: Block, is_among_words: bool, is_secret_picture: bool) -> Inline | Node:
        """Returns a paragraph's picture as a figure or a table, as it is if it is an icon, or as its caption."""
        place = self._place_of(image.source, block.line)
        caption = "" if _MEANINGLESS_CAPTION.fullmatch(plain(image.children)) else join(image.children)
        if image.source.lower().endswith(SPREADSHEET_SUFFIXES):
            if table := self.context.named_table(unquote(image.source), place):
                title = self._text(join(image.children), block.line)
                return EmbeddedBlock(self.context.secrets.table(structs.replace(table, title=title), is_secret_picture))
        elif picture := self.links.pictures.find(image, place):
            if is_among_words and is_an_icon(picture, image.placement):
                return image
            description = image.description or plain(caption) or self.context.conventions.words["picture"]
            figure = Figure(place, picture, description, self._text(caption, block.line))
            return EmbeddedBlock(
                self.context.secrets.figure(with_placement(figure, image.placement), is_secret_picture)
            )
        return styled(caption, "italic")

    def _list(self, block: Block, place: Place) -> prose.List:
        items = [
            prose.ListItem(self._place(item.line), self._blocks(item.children), item.label) for item in block.children
        ]
        return prose.List(place, tuple(items))

    def _typed_contents(self, block: Block, place: Place) -> prose.Contents | None:
        """Returns a list of nothing but links within the book as a list of contents, and None for any other list."""
        descendants = list(walk(block.children))
        if len(descendants) < _FEWEST_IN_CONTENTS or any(
            child.kind not in ("list", "item", "paragraph") or child.ids for child in descendants
        ):
            return None
        links = [
            _only_link(self.expanded.with_values(child.text)) for child in descendants if child.kind == "paragraph"
        ]
        if not links or not all(link and link.children and not link.is_on_the_web for link in links):
            return None
        return prose.Contents(place, tuple(self._contents_entries(block, 1)), is_typed=True)

    def _contents_entries(self, block: Block, level: int) -> Iterator[prose.ContentsEntry]:
        for item in block.children:
            for child in item.children:
                if link := _only_link(self.expanded.with_values(child.text)):
                    place, title = self._place(child.line), f"{item.label} {plain(link.children)}".strip()
                    yield PendingContentsEntry(place, level, title, "", self.links.add_pending(link, place))
                else:
                    yield from self._contents_entries(child, level + 1)

    def _table(self, block: TableBlock, place: Place) -> Iterator[prose.Block]:
        def compose_cell(cell: Block, rolls: tuple[NumberRange, ...]) -> Cell:
            return Cell(self._place(cell.line), self._text(cell.text, cell.line, place), rolls=rolls)

        conventions, with_values = self.context.conventions, self.expanded.with_values
        table = compose_table(block, place, conventions, with_values=with_values, compose_cell=compose_cell)
        anchor = self.targets.new_anchor(plain(block.text))
        self.links.unused_anchors.add(anchor)
        self.targets.add_rows(row_names(block.reading.table), LinkTarget(anchor, "", place))
        title = self._text(block.text, block.line)
        if title:
            self.targets.add(plain(title), LinkTarget(anchor, title), place.file)
        yield prose.Section(place, "minor", "", (), anchor)
        table = structs.replace(table, title=title, runs=_number_attribute(block, "fold", 6) or table.runs)
        table = self.context.secrets.table(table, is_secret(block))
        main_term = block.value_of("index").rstrip(": ")
        yield self.links.add_rows_to_index(table, main_term) if main_term or block.has_flag("index") else table
