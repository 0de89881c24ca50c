"""The stack of blocks that are open while Markdown is read. HTML's elements share it, so the two kinds nest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from publisher import limits
from publisher.errors import Fault
from publisher.locale.conventions import Conventions
from publisher.markdown import normalize
from publisher.markdown.attributes import Attribute, marks_a_secret
from publisher.markdown.blocks import Block, Kind
from publisher.markdown.notices import Notice, doubtful_secret, hidden
from publisher.markdown.paragraph_builder import ParagraphBuilder
from publisher.markdown.secrets import is_secret, loose_marks
from publisher.richtext.inline import is_blank

MAX_DEPTH = 2 * limits.NESTING + 2  # a list and its item are two
_MOST_OPEN = 200


class _OpenBlock(NamedTuple):
    """An open block, or a wrapper such as `div`, which is no block of its own and adds to the one that it is in."""

    name: str  # that its closer has: an element's name, `fence`, or nothing for Markdown's own containers
    block: Block
    align: str = ""
    is_wrapper: bool = False
    first_child: int = 0  # of a wrapper, among those of its block
    attributes: Sequence[Attribute] = ()  # of a wrapper


class OpenBlocks:
    """The tree of blocks as far as it has been read, and the paragraph that is being gathered."""

    def __init__(self, conventions: Conventions, own_boxes: frozenset[str]) -> None:
        self.conventions, self.own_boxes = conventions, own_boxes
        self.line = 0  # that is being read
        self.notices: list[Notice] = []
        self.loose_secret_marks: list[Notice] = []  # one that turns out to end a map's key is no slip
        self.with_attributes: list[Block] = []  # every block that was given some, even if it is tidied away
        self.paragraph: ParagraphBuilder | None = None
        self._paragraph_line = 0
        self._stack = [_OpenBlock("", Block("box"))]
        self._waiting = Block("paragraph")  # holds the names and attributes for the next block

    @property
    def innermost(self) -> _OpenBlock:
        return self._stack[-1]

    @property
    def depth(self) -> int:
        return len(self._stack) - 1

    @property
    def siblings(self) -> list[Block]:
        """The blocks that the next one will follow."""
        return self.innermost.block.children

    @property
    def is_in_a_title(self) -> bool:
        return self.innermost.block.kind in ("heading", "caption")

    def finish(self) -> list[Block]:
        """Closes all that is open, and returns the outermost blocks."""
        self.end_paragraph()
        self._report_open_secrets(1)
        self._pop_to(1)
        blocks = normalize.normalized(self.siblings, self.own_boxes)
        if self._waiting.ids:
            blocks.append(Block("paragraph", self.line, ids=self._waiting.ids))
        return blocks

    def notify(self, notice: Notice) -> None:
        """Records a notice about the line that is being read."""
        self.notices.append(notice._replace(line=self.line))

    def attach(self, attributes: Sequence[Attribute], block: Block | None = None) -> None:
        """Gives attributes to a block, or else to the next one."""
        block = block or self._waiting
        for attribute in attributes:
            if attribute.key == "id":
                block.ids.append(attribute.value)
                continue
            if attribute.hides:
                self.notify(hidden(str(attribute)))
            if not block.attributes:
                self.with_attributes.append(block)
            block.attributes.append(attribute._replace(line=self.line) if attribute.line is None else attribute)

    def add(self, block: Block) -> None:
        """Adds a block, which takes the names and attributes that are waiting."""
        if block.attributes or self._waiting.attributes or self._waiting.ids:
            self.loose_secret_marks += loose_marks(self._waiting.attributes, block, self.is_in_a_title)
            attributes = [*self._waiting.attributes, *block.attributes]
            block.ids, block.attributes = [*self._waiting.ids, *block.ids], []
            self._waiting.ids, self._waiting.attributes = [], []
            self.attach(attributes, block)
        self.siblings.append(block)

    def open(self, name: str, block: Block) -> None:
        """Adds a block that will hold what follows."""
        self.end_paragraph()
        if len(self._stack) > MAX_DEPTH and sum(not entry.is_wrapper for entry in self._stack) > MAX_DEPTH:
            raise Fault(f"This is nested more than {limits.NESTING} deep.", "Close what is left open, or flatten it.")
        self.add(block)
        self._stack.append(_OpenBlock(name, block, block.align or self.innermost.align))

    def wrap(self, name: str, attributes: Sequence[Attribute] = (), align: str = "") -> None:
        """Opens a wrapper. Its attributes will go to the tables and boxes in it, or else to its first block."""
        self.end_paragraph()
        if any(attribute.hides for attribute in attributes) or marks_a_secret(attributes):
            self.open(name, Block("box", self.line, attributes=list(attributes)))
        elif len(self._stack) < _MOST_OPEN:
            self.attach([attribute for attribute in attributes if attribute.key == "id"])
            others = [attribute._replace(line=self.line) for attribute in attributes if attribute.key != "id"]
            outer = self.innermost
            self._stack.append(_OpenBlock(name, outer.block, align or outer.align, True, len(self.siblings), others))

    @contextmanager
    def in_a_row(self) -> Iterator[None]:
        """Opens a typed table's row, which unlike other blocks does not take the attributes that are waiting."""
        self._stack.append(_OpenBlock("", Block("row", self.line)))
        yield
        row = self._stack.pop().block
        self.siblings.append(row)

    def close(self, name: str) -> bool:
        """Closes the innermost block of this name with all that is open in it, and says whether there was one.

        One of Markdown's own containers is closed only by Markdown.
        """
        self.end_paragraph()
        for depth in self._reachable_depths():
            if self._stack[depth].name == name:
                self._report_open_secrets(depth + 1)
                self._pop_to(depth)
                return True
        return False

    def close_inside(self, parent: Kind) -> bool:
        """Closes the item, row or cell before, whose closing tag may be left out. False if there is no such parent."""
        for depth in self._reachable_depths():
            if self._stack[depth].name and self._stack[depth].block.kind == parent:
                self._report_open_secrets(depth + 1)
                self._pop_to(depth + 1)
                return True
        return False

    def _reachable_depths(self) -> Iterator[int]:
        for depth in range(len(self._stack) - 1, 0, -1):
            yield depth
            if not self._stack[depth].name:
                return

    def _report_open_secrets(self, depth: int) -> None:
        """Warns of each secret box, from this depth inwards, that is about to end without a closer of its own."""
        for entry in self._stack[depth:]:
            if entry.name and not entry.is_wrapper and is_secret(entry.block):
                notice = doubtful_secret("This secret box is never closed.", "Close it where the secret ends.")
                self.notices.append(notice._replace(line=entry.block.line))

    def _pop_to(self, depth: int) -> None:
        while len(self._stack) > depth:
            entry = self._stack.pop()
            if not entry.is_wrapper:
                normalize.finish(entry.block, self.own_boxes)
            elif entry.attributes:
                inside = entry.block.children[entry.first_child :]
                recipients = [block for block in inside if block.kind in ("table", "box")]
                for block in recipients or inside[:1] or [Block("paragraph")]:
                    self.attach(entry.attributes, block)

    def open_paragraph(self) -> ParagraphBuilder:
        """Returns the paragraph that is being gathered, starting one if there is none."""
        if self.paragraph is None:
            self.paragraph, self._paragraph_line = ParagraphBuilder(self.conventions), self.line
        return self.paragraph

    def end_paragraph(self) -> None:
        """Adds the paragraph that is being gathered, unless it is empty."""
        if self.paragraph is not None:
            text, self.paragraph = self.paragraph.finish(), None
            if not is_blank(text):
                self.add(Block("paragraph", self._paragraph_line, text, align=self.innermost.align))
