"""A section's Markdown as blocks."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from publisher import limits
from publisher.content.assets import Picture
from publisher.content.effort import charge
from publisher.errors import Fault, Place, quote
from publisher.language import markdown
from publisher.language.conventions import Conventions
from publisher.language.work import Allowance
from publisher.pdf import blocks

_TOKEN_WORK = 40
_DEEPEST = limits.NESTING - 2  # the parser silently drops what is nested deeper


class MarkdownReader:
    """`linked` checks a text's cross-references; `place_of` finds the line of the source that holds some words."""

    def __init__(
        self,
        source: str,
        conventions: Conventions,
        allowance: Allowance,
        linked: Callable[[str], str],
        place_of: Callable[[str], Place],
    ) -> None:
        self.lines, self.linked, self.place_of = source.split("\n"), linked, place_of
        self.conventions = conventions
        charge(allowance, source, place := place_of(""), 2 * len(source))
        tokens = markdown.parse(source)
        charge(allowance, "", place, _TOKEN_WORK * len(tokens))
        if any(token.level >= _DEEPEST for token in tokens):
            raise Fault("Lists or quotations are nested too deeply here.", "Flatten them.").at(place)
        self.tree = SyntaxTreeNode(
            [
                token.copy(children=None, meta={"inline": token.children}) if token.children else token
                for token in tokens
            ]
        )

    def read(self) -> list[blocks.Prose]:
        return list(self._children(self.tree, 0))

    def _children(self, parent: SyntaxTreeNode, depth: int) -> Iterator[blocks.Prose]:
        for node in parent.children:
            try:
                yield from self._block(node, depth)
            except Fault as fault:
                raise fault.at(self.place_of(self.lines[node.map[0] if node.map else 0])) from None

    def _block(self, node: SyntaxTreeNode, depth: int) -> Iterator[blocks.Prose]:
        if node.type == "paragraph":
            for is_picture, tokens in groupby(
                node.children[0].meta.get("inline", ()), lambda token: token.type == "image"
            ):
                if is_picture:
                    for image in tokens:
                        name = unquote(str(image.attrs["src"]))
                        yield blocks.Figure(
                            Picture(name, self.place_of(name)), markdown.styled(image.children or (), self.conventions)
                        )
                elif text := markdown.styled(list(tokens), self.conventions).strip(" "):
                    yield blocks.Paragraph(self.linked(text), depth=depth)
        elif node.type == "heading":
            yield blocks.Heading(3, self._text(node))
        elif node.type in ("bullet_list", "ordered_list"):
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                bullet, inner = (
                    "•–"[depth % 2] if node.type == "bullet_list" else f"{number}.",
                    list(self._children(item, depth + 1)),
                )
                first = (
                    inner.pop(0) if inner and isinstance(inner[0], blocks.Paragraph) and not inner[0].bullet else None
                )
                yield blocks.Paragraph(first.text if isinstance(first, blocks.Paragraph) else "\xa0", bullet, depth + 1)
                yield from inner
        elif node.type == "blockquote":
            yield blocks.Aside("", tuple(self._children(node, 0)))
        elif node.type == "table":
            yield self._table(node)
        elif node.type == "fence":
            yield blocks.Paragraph(markdown.verbatim(node.content).rstrip("\n"), depth=depth + 1)
        elif node.type == "hr":
            yield blocks.Paragraph("•\xa0•\xa0•", depth=7)

    def _text(self, node: SyntaxTreeNode) -> str:
        return self.linked(markdown.styled(node.children[0].meta.get("inline", ()), self.conventions))

    def _table(self, node: SyntaxTreeNode) -> blocks.Table:
        head, *rows = [row for part in node.children for row in part.children]
        for row in rows:
            line = self.lines[row.map[0] if row.map else 0]
            if len(re.split(r"(?<!\\)\|", line.strip(" >").strip("|"))) > len(head.children):
                raise Fault(
                    f"The row {quote(line)} has more cells than the table's head.",
                    "Add a column, or write \\| for a bar.",
                )
        aligns = [str(cell.attrs.get("style", "left")).removeprefix("text-align:") for cell in head.children]
        columns = tuple(
            blocks.Column(self._text(cell), align=align) for cell, align in zip(head.children, aligns, strict=True)
        )
        cells = tuple(tuple((self._text(cell), "", 0, 0) for cell in row.children) for row in rows)
        return blocks.Table(columns, cells, place=self.place_of(self.lines[node.map[0] if node.map else 0]))
