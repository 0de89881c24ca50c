"""Makes a table's cells from the paragraphs and items of a Markdown file, keeping their styles and their formulas."""

import re
from collections.abc import Iterable, Iterator

from publisher.errors import Fault, quote
from publisher.formula.template import BRACES
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.prose_template import place_in
from publisher.game.tables.roll_links import as_markdown
from publisher.game.tables.source_table import StyledScalar
from publisher.game.yaml.nodes import Scalar, scalar
from publisher.markdown.blocks import Block, walk
from publisher.richtext.inline import find_all, join, parts_of, plain, replace_strings, strip, without_start
from publisher.richtext.tree import Inline, Link, Node, ParagraphStart, Slot

_OPENING, _CLOSING = "([{", ")]}"


def cell_of(text: Inline, file: MarkdownFile, line: int, has_formulas: bool) -> Scalar:
    """Returns the cell for a text that starts at a line of a file."""
    place = place_in(file, line)
    if has_formulas and "{{" in plain(text):
        return scalar(_as_template(text, file.split("\n", line)[-1]), place)
    cell = StyledScalar(plain(text))
    cell.place, cell.styled = place, text
    return cell


def caution_of_embeds(blocks: Iterable[Block]) -> Fault | None:
    """Returns a caution if some blocks embed a note, since a cell holds only that note's name."""
    for block in walk(blocks):
        for link in find_all(block.text, Link):
            if link.is_embed:
                message = f"gives only the name of the embedded note {quote(link.address)}."
                return Fault(message, "Type its words there, or make it a plain link.")
    return None


def _as_template(text: Inline, source: str) -> str:
    """Writes a text as Markdown again. Each formula is taken from the source, since reading it set its punctuation."""
    formulas: list[str] = []

    def with_slots(words: str) -> Inline:
        parts: list[str | Node] = list(BRACES.split(words))
        for position in range(1, len(parts), 2):
            printed = str(parts[position])
            wanted = _without_punctuation(printed)
            typed = (match[1] for match in BRACES.finditer(source) if _without_punctuation(match[1]) == wanted)
            parts[position] = Slot(len(formulas))
            formulas.append(next(typed, printed).strip())
        return join(*parts)

    return as_markdown(replace_strings(text, with_slots), formulas)


def _without_punctuation(formula: str) -> str:
    """Returns a formula's names, numbers and operators, which are the same before and after its punctuation is set."""
    return re.sub(r"[^-+*/<>=%\w]", "", re.sub("[–—−]", "-", formula))


def text_of_blocks(blocks: list[Block]) -> Inline:
    """Returns the paragraphs and lists among some blocks as one text."""
    parts = list(_paragraphs(blocks, depth=0))
    return join(*(parts[1:] if parts and parts[0] == ParagraphStart() else parts))


def _paragraphs(blocks: list[Block], depth: int, label: str = "") -> Iterator[Inline | Node]:
    for block in blocks:
        if block.kind == "paragraph" and plain(block.text).strip():
            yield from (ParagraphStart(depth, label), block.text)
            label = ""
        elif block.kind == "list":
            for item in block.children:
                yield from _paragraphs(item.children, depth + 1, item.label or "•")


def split_at_commas(text: Inline) -> list[Inline]:
    """Cuts a text at its semicolons or, if it has none, at its commas. Those in brackets or in `1,000` do not count."""
    items = _split(text, ";")
    items = items if len(items) > 1 else _split(text, ",")
    if len(items) > 1 and plain(items[-1]).count(".") == 1:
        items[-1] = strip(items[-1], ". ")
    return [*items[:-1], *_without_conjunction(items[-1], items[:-1])] if len(items) > 1 else items


def _without_conjunction(last: Inline, others: list[Inline]) -> list[Inline]:
    """Reads the end of a list: `and Cole` is one item, and `Bram or Cole` is two if all the others are one word."""
    if conjunction := re.match(r"(?:and|or) ", plain(last)):
        return [without_start(last, conjunction[0])]
    pair = re.fullmatch(r"(\S+) (?:and|or) (\S+)", last) if isinstance(last, str) else None
    return list(pair.groups()) if pair and not any(" " in plain(item) for item in others) else [last]


def _split(text: Inline, separator: str) -> list[Inline]:
    items: list[list[str | Node]] = [[]]
    depth = 0
    for part in parts_of(text):
        for piece in re.split(r"([][(){};]|,(?!\d))", part) if isinstance(part, str) else [part]:
            if isinstance(piece, str) and len(piece) == 1:
                depth += (piece in _OPENING) - (piece in _CLOSING)
            if piece == separator and depth <= 0:
                items.append([])
            else:
                items[-1].append(piece)
    return [item for parts in items if (item := strip(join(*parts)))]
