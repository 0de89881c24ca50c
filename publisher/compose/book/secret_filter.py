"""Leaves the GM's secrets out of a players' edition, and marks them in the GM's own.

It works on chapters and on their parsed Markdown, before they become nodes of the document tree. So nothing that
numbers, names, lists or embeds a part of the book ever meets a secret. The exception is a secret key on a public map,
which `rooms.py` drops once it has seen which room the key is for.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec import structs

from publisher.compose.book.file_headings import Folders, count_shared_folders, folders_of
from publisher.compose.book.link_targets import LinkTarget, LinkTargets
from publisher.compose.book.outline import FlatBlocks, Heading, part_title_pattern
from publisher.compose.book.section_settings import ChapterOrSection, anchor_of
from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.errors import Place, Problem, UserError
from publisher.game import model
from publisher.game.game import Game
from publisher.game.manuscript.front_matter import LINK_KEYS, doubtful_secrets_in
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.markdown.blocks import Block, Parsed, walk
from publisher.markdown.secrets import is_secret, with_secrecy
from publisher.markdown.titles import title_heading
from publisher.richtext.inline import bold, find_all, is_blank, join, plain, replace
from publisher.richtext.secrets import (
    has_secrets,
    last_picture_is_secret,
    public_text,
    text_for_players,
    with_secrets_marked,
)
from publisher.richtext.tree import Image, Inline, NoteMark

_NOT_PRINTED = LinkTarget("")


class SecretFilter:
    """Decides what one book prints of its secrets. The names of those that it leaves out go to `left_out`."""

    def __init__(self, game: Game, left_out: LinkTargets) -> None:
        self.game, self.left_out = game, left_out
        self.is_for_players, self.label = game.is_for_players, game.word("secret")
        self._part_title = part_title_pattern(game.conventions)

    def text(self, text: Inline, place: Place | None) -> Inline:
        """Returns a line of text without its secret spans and pictures, or for the GM with them marked."""
        return text_for_players(text, place) if self.is_for_players else with_secrets_marked(text, self.label)

    def values(self, values: list[Inline], place: Place) -> list[Inline]:
        """Returns the values of a text's formulas, for players without their secrets. The GM's are marked by `text`."""
        return [text_for_players(value, place) for value in values] if self.is_for_players else values

    def figure(self, figure: Figure, is_secret: bool) -> Figure:
        """Returns a figure as this edition prints it. All in the prose come here, but secret ones only for the GM."""
        caption = labelled(bold(self.label), figure.caption) if is_secret else figure.caption
        return structs.replace(figure, caption=caption, is_secret=is_secret)

    def leaves_out_map_of(self, section: model.Section) -> bool:
        """Tells whether this edition lacks the picture that the `keys` of a section of YAML are for."""
        if not (self.is_for_players and section.text):
            return False
        opening = takewhile(lambda block: block.kind != "heading", self.game.book_text.parsed(section.text).blocks)
        with_pictures = [block for block in opening if block.kind == "paragraph" and find_all(block.text, Image)]
        return bool(with_pictures) and last_picture_is_secret(with_pictures[-1].text)

    def table(self, table: Table, is_secret: bool) -> Table:
        """Returns a table with a label in its title if it is a secret."""
        return structs.replace(table, title=labelled(self.label, table.title)) if is_secret else table

    def box(self, box: prose.Aside, is_secret: bool) -> prose.Aside:
        """Returns a box with a label in its title if it is a handout or a secret, so that it is known in any theme."""
        title = labelled(self.game.word("handout"), box.title) if box.name == "handout" else box.title
        return structs.replace(box, title=labelled(self.label, title) if is_secret else title, is_secret=is_secret)

    def badge(self, is_secret: bool) -> str:
        """Returns the word that stands beside a heading to say that its section is secret, if it is."""
        return self.label if is_secret else ""

    def chapters(self, chapters: tuple[model.Chapter, ...]) -> tuple[model.Chapter, ...]:
        """Returns the chapters, with their sections of YAML, that this edition prints."""
        return tuple(self._public_chapters(chapters)) if self.is_for_players else chapters

    def markdown(self, parsed: Parsed, place_of: Callable[[int], Place], is_a_file: bool) -> Parsed:
        """Returns the blocks and notes of a text that this edition prints. `place_of` finds where a line was typed.

        For players, it refuses a text in which something seems meant as a secret and is not one.
        """
        if not self.is_for_players:
            return parsed
        if doubts := [notice for notice in parsed.notices if notice.may_leak]:
            raise UserError(*(Problem(place_of(doubt.line), doubt.message, doubt.cure) for doubt in doubts))
        every_block = list(walk([*parsed.blocks, *parsed.notes.values()], with_tables=True))
        if not any(is_secret(block) or block.is_secret_key or has_secrets(block.text) for block in every_block):
            return parsed
        for block in every_block:  # a name is looked for here only if no printed block has it
            self._add_left_out([plain(block.text) if block.kind != "paragraph" else "", *block.ids], place_of(0))
        in_secret_boxes = walk(block for block in every_block if is_secret(block))
        secret_notes = {block.note_name for block in in_secret_boxes if block.kind == "note"}
        copier = _PublicCopier(parsed.notes, secret_notes)
        blocks = copier.blocks(parsed.blocks, self._parts(parsed.blocks) if is_a_file else ())
        return parsed._replace(blocks=blocks, notes=copier.notes_cited_in(blocks))

    def _parts(self, blocks: list[Block]) -> list[Block]:
        """Returns the headings of a file, such as “Part Two”, that the book's outline puts over the chapters."""
        title = title_heading(blocks)
        is_book_title = title and plain(title.text) == self.game.title
        headings = [block for block in blocks if block.kind == "heading" and not (is_book_title and block is title)]
        top_level = min((heading.level for heading in headings), default=0)
        return [block for block in headings if block.level == top_level and self._part_title.match(plain(block.text))]

    def _public_chapters(self, chapters: tuple[model.Chapter, ...]) -> Iterator[model.Chapter]:
        shared_depth = count_shared_folders(list(map(folders_of, chapters)))
        secret_folders: list[Folders] = []  # whose titles are secret
        is_in_secret_part = False
        for chapter in chapters:
            file, folders = chapter.text, folders_of(chapter)
            is_hidden = is_in_secret_part or chapter.secret
            if isinstance(file, MarkdownFile):
                if doubts := list(doubtful_secrets_in(file.front_matter)):
                    raise UserError(*doubts)
                is_hidden, is_in_secret_part = self._file_secrecy(file, is_in_secret_part)
                is_hidden = is_hidden or chapter.secret
                if is_hidden and file.is_index and len(folders) > shared_depth:
                    secret_folders.append(folders)
            is_hidden = is_hidden or any(folders[: len(folder)] == folder for folder in secret_folders)
            hidden_sections = [section for section in chapter.sections if is_hidden or section.is_secret]
            for part in list[ChapterOrSection]([chapter, *hidden_sections] if is_hidden else hidden_sections):
                self._add_left_out_part(part)
            if not is_hidden:
                sections = tuple(section for section in chapter.sections if not section.is_secret)
                yield structs.replace(chapter, sections=sections) if hidden_sections else chapter

    def _file_secrecy(self, file: MarkdownFile, starts_in_secret_part: bool) -> tuple[bool, bool]:
        """Tells whether all of a file is secret, and whether it ends within a secret part, which then goes on."""
        is_marked = file.is_set("secret")
        if not (is_marked or starts_in_secret_part or "secret" in file.lower()):
            return False, False
        blocks = [block for block in self.game.book_text.parsed(file).blocks if block.kind != "break"]
        parts = self._parts(blocks)
        is_covered = is_marked or (starts_in_secret_part and not (parts and parts[0] is blocks[0]))
        if parts:
            ends_in_secret_part = is_marked or is_secret(parts[-1])
        else:
            ends_in_secret_part = starts_in_secret_part or (is_marked and bool(self._part_title.match(file.name)))
        return is_covered or (
            bool(blocks) and all(secret for _, secret in with_secrecy(blocks, parts))
        ), ends_in_secret_part

    def _add_left_out_part(self, part: ChapterOrSection) -> None:
        self._add_left_out([anchor_of(part)], part.place)
        if part.text:
            blocks = walk(self.game.book_text.parsed(part.text).blocks)
            names = [name for block in blocks if block.kind != "paragraph" for name in (plain(block.text), *block.ids)]
            self._add_left_out(names, part.text.place)
        if isinstance(part, model.Chapter):
            aliases = part.text.values_of(*LINK_KEYS) if isinstance(part.text, MarkdownFile) else ()
            self.left_out.add_file(part.place, aliases, _NOT_PRINTED)

    def _add_left_out(self, names: Iterable[str], place: Place) -> None:
        self.left_out.add_file(place, (), _NOT_PRINTED)
        for name in filter(None, names):
            self.left_out.add(name, _NOT_PRINTED, place.file)


def marked_as_secret(blocks: FlatBlocks) -> FlatBlocks:
    """Returns a secret file's blocks with each heading marked, since the file may have no title over them all."""
    return [
        block._replace(section=structs.replace(block.section, is_secret=True)) if isinstance(block, Heading) else block
        for block in blocks
    ]


def labelled(label: Inline, title: Inline) -> Inline:
    """Returns a title after a label such as “Secret”, unless it starts with that word already."""
    is_said = re.match(rf"(?i){re.escape(plain(label))}\b", plain(title))
    return title if is_said else join(label, ": ", title) if title else label


class _PublicCopier:
    """Copies the blocks of one text without their secrets. `notes` are its cited notes, by name."""

    def __init__(self, notes: dict[str, Block], secret_notes: set[str]) -> None:
        self.notes, self.secret_notes = notes, secret_notes

    def blocks(self, siblings: Iterable[Block], parts: Sequence[Block] = ()) -> list[Block]:
        """Returns the public blocks, without any that held only secrets. Cited notes are left to `notes_cited_in`."""
        kept: list[Block] = []
        breaks: list[Block] = []  # at the end of a secret section, where they say how the next one starts
        follows_a_secret_map = False
        for block, secret in with_secrecy(siblings, parts):
            if secret or (block.holds_keys and follows_a_secret_map):
                breaks = [*breaks, block] if block.kind == "break" else []
            elif block.note_name not in self.notes and (public := self._block(block)):
                kept += [*breaks, public]
                breaks = []
            follows_a_secret_map = last_picture_is_secret(block.text)
        return kept

    def notes_cited_in(self, blocks: list[Block]) -> dict[str, Block]:
        """Returns the public part of each note that these blocks cite, or that such a note cites in turn."""
        cited: dict[str, Block] = {}
        waiting = list(blocks)
        while waiting:
            for block in walk([waiting.pop()], with_tables=True):
                for mark in find_all(block.text, NoteMark):
                    if mark.name not in cited:
                        note = self.notes[mark.name]
                        cited[mark.name] = structs.replace(note, children=self.blocks(note.children))
                        waiting.append(cited[mark.name])
        return cited

    def _block(self, block: Block) -> Block | None:
        if block.is_secret_key:
            return _without_notes(block)
        text = self._text(block.text)
        children = self._rows(block) if block.kind == "table" else self.blocks(block.children)
        is_emptied = (block.text or block.children) and not (text or children) and block.kind != "heading"
        if is_emptied or (block.kind == "table" and not any(cell.text for row in children for cell in row.children)):
            return None
        # A table becomes a plain block again, since its die and its odds were read with the secrets in it.
        plain_block = Block(*(getattr(block, name) for name in Block.__struct_fields__))
        return structs.replace(plain_block, text=text, children=children)

    def _text(self, text: Inline) -> Inline:
        return replace(
            public_text(text), lambda node: "" if isinstance(node, NoteMark) and self._is_secret(node) else None
        )

    def _is_secret(self, mark: NoteMark) -> bool:
        """Tells whether a mark cites a note that was written in a secret box, or that has nothing but secrets."""
        children = self.notes[mark.name].children
        is_emptied = bool(children) and all(
            secret or (has_secrets(block.text) and not (block.children or public_text(block.text)))
            for block, secret in with_secrecy(children)
        )
        return is_emptied or mark.name in self.secret_notes

    def _rows(self, table: Block) -> list[Block]:
        """Returns a table's rows. A row or a column of nothing but secrets goes whole, unless any cells are merged."""
        grid = [row.children for row in table.children]
        can_shrink = not any(cell.covered_from for cells in grid for cell in cells)
        columns = [
            index for index, cells in enumerate(zip(*grid, strict=True)) if not (can_shrink and _are_secret(cells))
        ]
        return [
            structs.replace(row, children=[self._cell(row.children[index]) for index in columns])
            for number, row in enumerate(table.children)
            if columns and not (can_shrink and number >= table.head_row_count and _are_secret(row.children))
        ]

    def _cell(self, cell: Block) -> Block:
        return structs.replace(cell, text=self._text(cell.text))


def _without_notes(block: Block) -> Block:
    text = replace(block.text, lambda node: "" if isinstance(node, NoteMark) else None)
    return structs.replace(block, text=text, children=[_without_notes(child) for child in block.children])


def _are_secret(cells: Iterable[Block]) -> bool:
    texts = [cell.text for cell in cells if cell.text]
    return bool(texts) and all(is_blank(public_text(text)) for text in texts)
