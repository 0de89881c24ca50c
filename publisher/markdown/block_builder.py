"""Builds the tree of Markdown blocks from markdown-it's tokens and the dialects' events."""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from publisher.errors import quote
from publisher.locale.conventions import Conventions
from publisher.markdown import events
from publisher.markdown.blocks import Block, Kind
from publisher.markdown.dialect import Dialect
from publisher.markdown.inline_builder import MAY_BE_MARKDOWN, InlineBuilder, Tokenize
from publisher.markdown.notices import Notice
from publisher.markdown.open_blocks import OpenBlocks
from publisher.richtext.editing import set_punctuation
from publisher.richtext.slots import with_slots

_CONTAINERS: dict[str, Kind] = {
    "heading": "heading", "blockquote": "box", "footnote_reference": "note",
    "bullet_list": "list", "ordered_list": "list", "list_item": "item",
    "dl": "definitions", "dt": "term", "dd": "definition",
}  # fmt: skip
_TASK = re.compile(r"\[([ xX])\](?: +|$)")
# Code in these is shown as typed by every tool. Any other word may ask a plug-in to draw something in its place.
_LANGUAGES = frozenset(
    """ascii bash bat c console cpp cs csharp css csv diff go haskell html ini java javascript js json json5 jsonc
    kotlin lisp lua markdown md none output perl php plain plaintext powershell py python rb ruby rust scss sh shell
    sql swift text toml ts tsv txt typescript xml yaml yml zsh""".split()  # noqa: SIM905
)
_PLUG_IN = r"[a-z.]\S*(\s+\S*[={]\S.*)?|\{.*|[A-Z]+"  # anything else after a fence is a first line, typed too soon


class BlockBuilder:
    """Builds the blocks of one text.

    Hidden lines are removed before parsing, so `lines` gives the source's line number for each line that is left.
    """

    def __init__(
        self,
        tokenize: Tokenize,
        dialects: Sequence[Dialect],
        lines: list[int],
        conventions: Conventions,
        own_boxes: frozenset[str],
    ) -> None:
        self.lines, self.conventions = lines, conventions
        self.blocks = OpenBlocks(conventions, own_boxes)
        self.inline = InlineBuilder(tokenize, dialects, self.blocks, self._apply)
        self._end_of_last_block = -1  # the line after it

    def add(self, tokens: list[Token]) -> None:
        """Adds the parser's block tokens for a whole text."""
        self.inline.footnotes.totals.update(
            token.meta["label"] for token in tokens if token.type == "footnote_reference_open"
        )
        for index, token in enumerate(tokens):
            if token.map:
                self.blocks.line = self.lines[token.map[0]]
            ends_a_block = not token.nesting
            if token.type == "inline":
                self.inline.read(token.content)
            elif token.type == "events":
                for event in token.meta["events"]:
                    self.inline.apply(event)
                ends_a_block = self._ends_a_block(token.meta["events"])
            elif token.type == "fence":
                self._add_code(token)
            elif token.type == "hr":
                self.blocks.add(Block("rule", self.blocks.line))
            elif token.type.rpartition("_")[0] not in _CONTAINERS:
                continue
            elif token.nesting > 0:
                self._open_container(token, tokens[index + 1 : index + 3])
            else:
                self.blocks.close("")
            if ends_a_block and token.map:
                self._end_of_last_block = self.lines[min(token.map[1], len(self.lines) - 1)]

    def _ends_a_block(self, line_events: Sequence[events.Event]) -> bool:
        """Tells whether attributes on the next line are for the block that these events made."""
        match line_events:
            case [*_, events.Add(block)]:
                return block.kind != "break"
            case [*_, events.Attach()]:
                return self._end_of_last_block == self.blocks.line
            case [*_, events.Table() | events.Close() | events.Markdown()]:
                return True
        return False

    def _open_container(self, token: Token, following: list[Token]) -> None:
        block = Block(_CONTAINERS[token.type.removesuffix("_open")], self.blocks.line)
        if block.kind == "heading":
            block.level, block.source = int(token.tag[1]), following[0].content
        elif block.kind == "note":
            block.note_name = self.inline.footnotes.define(token.meta["label"])
        elif block.kind == "list":
            block.bullet = token.markup
        elif block.kind == "item":
            block.label = token.info and token.info + token.markup
            if following[0].type == "paragraph_open" and (task := _TASK.match(following[1].content)):
                block.label = f"{block.label} {'☐' if task[1] == ' ' else '☑'}".strip()
                following[1].content = following[1].content[task.end() :]
        self.blocks.open("", block)

    def _apply(self, event: events.BlockEvent) -> None:
        blocks = self.blocks
        match event:
            case Notice():
                blocks.notify(event)
            case events.Markdown(text):
                self.inline.read(text)
            case events.Add(block, replaces_list):
                blocks.end_paragraph()
                if replaces_list and blocks.siblings and blocks.siblings[-1].kind == "list":
                    blocks.siblings.pop()
                block.line = blocks.line
                blocks.add(block)
            case events.Open():
                self._open(event)
            case events.Wrap(name, attributes, align, closes_previous):
                if closes_previous and blocks.innermost.name == name:
                    blocks.close(name)
                blocks.wrap(name, attributes, align)
            case events.Close(name, typed):
                if not blocks.close(name) and typed:
                    self.inline.read(typed)
            case events.Callout():
                self._start_callout(event)
            case events.Attach():
                self._attach(event)
            case events.Table():
                self._add_table(event)

    def _open(self, event: events.Open) -> None:
        self.blocks.end_paragraph()
        event.block.line = self.blocks.line
        if event.parent and not self.blocks.close_inside(event.parent):
            self.blocks.wrap(event.name, event.block.attributes, event.block.align)
        else:
            self.blocks.open(event.name, event.block)
            self._add_title(event.title)

    def _add_title(self, title: str) -> None:
        if title:
            self._read_into(Block("caption", self.blocks.line), title)

    def _read_into(self, block: Block, text: str) -> None:
        self.blocks.open("", block)
        self.inline.read(text)
        self.blocks.close("")

    def _start_callout(self, event: events.Callout) -> None:
        box = self.blocks.innermost.block
        if box.kind == "box" and self.blocks.depth and not (box.children or self.blocks.paragraph):
            self.blocks.attach(event.attributes, box)
            self._add_title(event.title)
        else:
            self.inline.add_typed(event.typed)

    def _attach(self, event: events.Attach) -> None:
        blocks = self.blocks
        if event.to == "picture" or (event.to == "heading" and blocks.innermost.block.kind != "heading"):
            self.inline.add_typed(event.typed)
            return
        is_adjacent = event.to == "adjacent block" and self._end_of_last_block == blocks.line
        is_for_the_last = (event.to == "last block" or is_adjacent) and blocks.siblings
        blocks.attach(event.attributes, blocks.siblings[-1] if is_for_the_last else None)

    def _add_table(self, table: events.Table) -> None:
        self.blocks.open("", Block("table", self.blocks.line, is_head=True, head_row_count=table.head_row_count))
        sides, head_width = table.sides, sum(cell.column_span for cell in table.rows[0][1])
        for number, cells in table.rows:
            self.blocks.line = self.lines[number]
            if sides and any(cell.text for cell in cells if cell.column >= max(len(sides), head_width)):
                cure = "They print in a column with no head. For a bar within a cell, write \\|."
                self.blocks.notify(Notice(0, "This row has more cells than the table has heads.", cure))
            with self.blocks.in_a_row():
                for cell in cells:
                    self._add_cell(cell, sides[cell.column] if cell.column < len(sides) else "")
        self.blocks.close("")

    def _add_cell(self, typed_cell: events.TypedCell, align: str) -> None:
        typed = typed_cell.text
        cell = Block("cell", self.blocks.line, align=align, source=typed)
        cell.column_span, cell.row_span = typed_cell.column_span, typed_cell.row_span
        if ":" in typed or MAY_BE_MARKDOWN.search(typed):
            self._read_into(cell, typed)
        else:  # most cells are a word or a number, and this is much quicker
            cell.text = set_punctuation(with_slots(typed), self.conventions)
            self.blocks.siblings.append(cell)

    def _add_code(self, token: Token) -> None:
        """Adds fenced code, and warns if its fence asks for a plug-in to draw something."""
        info = token.info.strip()
        first_line = "" if info.lower() in _LANGUAGES else info
        text = f"{first_line}\n{token.content}" if first_line else token.content
        self.blocks.add(Block("code", self.blocks.line, text.rstrip("\n")))
        if first_line and re.fullmatch(_PLUG_IN, info):
            message = f"Nothing here understands a {quote(info)} block, so it prints as typed."
            cure = "Write out what it should show. To keep it, remove what follows its opening fence."
            self.blocks.notify(Notice(0, message, cure, f"fence {info.split()[0]}"))
