"""A section's Markdown as blocks."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from urllib.parse import unquote

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from publisher import limits
from publisher.compose.prose import place_in
from publisher.compose.spans import inline
from publisher.content.assets import Picture
from publisher.content.effort import charge
from publisher.content.game import Game
from publisher.content.nodes import Scalar
from publisher.document import prose
from publisher.document.inline import Inline, plain
from publisher.document.tables import Cell, Column, Figure, Table
from publisher.errors import Fault, Place, quote
from publisher.language import markdown
from publisher.language.work import Allowance

_TOKEN_WORK = 40
_DEEPEST = limits.NESTING - 2  # the parser silently drops what is nested deeper


class MarkdownReader:
    """`source` is what `typed` became when its tags were filled in. `linked` checks a text's cross-references."""

    def __init__(
        self, game: Game, source: str, typed: Scalar, allowance: Allowance, linked: Callable[[Inline, Place], Inline]
    ) -> None:
        self.game, self.lines, self.typed, self.linked = game, source.split("\n"), typed, linked
        self.keeps_its_lines = len(self.lines) == typed.count("\n") + 1
        charge(allowance, source, place := place_in(typed, 1), 2 * len(source))
        tokens = markdown.parse(source)
        charge(allowance, "", place, _TOKEN_WORK * len(tokens))
        if any(token.level >= _DEEPEST for token in tokens):
            raise Fault("Lists or quotations are nested too deeply here.", "Flatten them.").at(place)
        # The tree is built without what is inside a line, which is quicker to read as it is.
        self.tree = SyntaxTreeNode(
            [one.copy(children=None, meta={"inline": one.children}) if one.children else one for one in tokens]
        )

    def read(self) -> list[prose.Block]:
        return self._blocks(self.tree.children)

    def _place(self, index: int) -> Place:
        """Where tags have added or taken away lines, a line is known by its first words."""
        if not self.keeps_its_lines:
            found = self.typed.find(self.lines[index].strip()[:30], 0, 20_000)
            index = self.typed.count("\n", 0, max(found, 0))
        return place_in(self.typed, index + 1)

    def _blocks(self, nodes: Sequence[SyntaxTreeNode]) -> list[prose.Block]:
        """A heading takes all that follows it, up to the next."""
        blocks: list[prose.Block] = []
        starts = [index for index, node in enumerate(nodes) if node.type == "heading"]
        for node in nodes[: starts[0] if starts else None]:
            blocks += self._placing(node)
        for start, end in zip(starts, [*starts[1:], len(nodes)], strict=False):
            (heading,) = self._placing(nodes[start])
            assert isinstance(heading, prose.Paragraph)
            blocks.append(
                prose.Section(heading.place, "subsection", heading.text, tuple(self._blocks(nodes[start + 1 : end])))
            )
        return blocks

    def _placing(self, node: SyntaxTreeNode) -> list[prose.Block]:
        place = self._place(node.map[0] if node.map else 0)
        try:
            return list(self._block(node, place))
        except Fault as fault:
            raise fault.at(place) from None

    def _block(self, node: SyntaxTreeNode, place: Place) -> Iterator[prose.Block]:
        if node.type == "paragraph":
            for is_picture, tokens in groupby(_inside(node), lambda token: token.type == "image"):
                if is_picture:
                    yield from (self._figure(image, place) for image in tokens)
                elif text := self._text(list(tokens), node, place):
                    yield prose.Paragraph(place, text)
        elif node.type == "heading":
            yield prose.Paragraph(place, self._text(_inside(node), node, place))
        elif node.type in ("bullet_list", "ordered_list"):
            items = tuple(prose.ListItem(place, tuple(self._blocks(item.children))) for item in node.children)
            yield prose.List(place, items, int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None)
        elif node.type == "blockquote":
            yield prose.Aside(place, "aside", "", tuple(self._blocks(node.children)))
        elif node.type == "table":
            yield self._table(node, place)
        elif node.type == "fence":
            yield prose.Verbatim(place, markdown.verbatim(node.content).rstrip("\n"))
        elif node.type == "hr":
            yield prose.Break(place)

    def _text(self, tokens: Sequence[Token], node: SyntaxTreeNode, place: Place) -> Inline:
        """A cross-reference is checked at the first of the block's lines that has one."""
        text = inline(markdown.styled(tokens, self.game.conventions).strip(" "))
        if isinstance(text, str):
            return text
        lines = (index for index in range(*node.map or (0, 0)) if "](#" in self.lines[index])
        return self.linked(text, next(map(self._place, lines), place))

    def _figure(self, image: Token, place: Place) -> Figure:
        caption = inline(markdown.styled(image.children or (), self.game.conventions))
        description = str(image.attrs.get("title") or "") or plain(caption) or self.game.word("picture")
        return Figure(
            place,
            Picture(unquote(str(image.attrs["src"])), place),
            description,
            plain(caption) and self.linked(caption, place),
        )

    def _table(self, node: SyntaxTreeNode, place: Place) -> Table:
        head, *rows = [row for part in node.children for row in part.children]
        cells = []
        for row in rows:
            index = row.map[0] if row.map else 0
            line, own = self.lines[index], self._place(index)
            if len(re.split(r"(?<!\\)\|", line.strip(" >").strip("|"))) > len(head.children):
                raise Fault(
                    f"The row {quote(line)} has more cells than the table's head.",
                    "Add a column, or write \\| for a bar.",
                )
            cells.append(tuple(Cell(own, self._text(_inside(cell), row, own)) for cell in row.children))
        columns = tuple(
            Column(
                place,
                self._text(_inside(cell), head, place),
                align=str(cell.attrs.get("style", "left")).removeprefix("text-align:"),
            )
            for cell in head.children
        )
        return Table(place, columns, tuple(cells))


def _inside(node: SyntaxTreeNode) -> Sequence[Token]:
    return node.children[0].meta.get("inline", ())  # type: ignore[no-any-return]
