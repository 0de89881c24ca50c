"""The packet's own pages: listings and name tents."""

from collections.abc import Iterator, Sequence

from publisher.errors import Fault, quote
from publisher.pdf import blocks, headings, shapes
from publisher.pdf.box import Box, Part, stack, upside_down, within
from publisher.pdf.cards import CardSetter
from publisher.pdf.density import densities
from publisher.pdf.flow import Flow, Frame
from publisher.pdf.galley import NEVER, Piece
from publisher.pdf.paper import MM, Paper
from publisher.pdf.sheets import FOOT, foot
from publisher.pdf.tables import TableLook, TableSetter
from publisher.pdf.text import SOFT, Setter, Style, label_style


def listing(
    setter: Setter, paper: Paper, title: str, text: str, table: blocks.Table, feet: tuple[str, str]
) -> list[Box]:
    """A table under a title. Its rows are as tall as they can be without costing a page."""
    margin = paper.margin(13)
    width = paper.width - 2 * margin
    bottom = foot(setter, *feet, width)
    frame = Frame(width, paper.height - 2 * margin - bottom.height - 6, 1, 0)
    size = 9.0 if paper.is_small else 9.5
    body = Style("body", size + 0.5, size * 1.35, italic=True)
    top = [headings.heading(setter, blocks.Heading(1, title), body._replace(italic=False), width)]
    top += [setter.paragraph(text, body, width, "centre" if setter.theme.ornament == "dice" else "left")] * bool(text)
    head, rows = TableSetter(setter, TableLook(size, 8.5, 12, 2.2, 4 if paper.is_small else 7)).lay(table, width)
    lead = Piece(stack([*top, *([head] if head else [])], 5))

    def poured(extra: float) -> Flow:
        pieces = [lead]
        for index, row in enumerate(rows):
            padded = Box(width, row.height + extra, [(x, y + extra / 2, box) for x, y, box in row.parts])
            padded.ink = row.ink and shapes.rule(0, padded.height, width)
            pieces.append(Piece(padded, penalty=NEVER / 10 * (index in (0, len(rows) - 1)), repeat=head))
        return Flow(pieces, frame, body.leading)

    flow = poured(0)
    spare = (len(flow.pages) - flow.used()) * frame.height - 2
    if len((roomier := poured(max(0, min(12, spare / len(rows) * 0.95)))).pages) == len(flow.pages):
        flow = roomier
    at_foot = (margin, paper.height - margin - bottom.height, bottom)
    return [Box(*paper, [(margin, margin, flow.draw(page)), at_foot]) for page in flow.pages]


def tents(setter: Setter, paper: Paper, people: Sequence[blocks.Tent], fold: str, cut: str) -> Iterator[Box]:
    """Folded along its middle, a tent stands with the name facing the table and the numbers facing the player."""
    margin, per_page = 11 * MM, 1 if paper.is_small else 2
    width, face = paper.width - 2 * margin, paper.height / per_page / 2
    cards = CardSetter(setter, densities(9.5, False)[paper.is_small], False)

    def guide(y: float, word: str, dash: str) -> Part:
        label = setter.line(word, label_style(colour=SOFT))
        ink = shapes.rule(label.width + 4, label.height / 2, width - label.width - 4, 0.5, dash=dash)
        return (margin, y - label.height / 2, Box(width, label.height, [(0, 0, label)], ink))

    for start in range(0, len(people), per_page):
        parts: list[Part] = [guide(2 * face, cut, "")] if per_page > 1 else []
        for index, tent in enumerate(people[start : start + per_page]):
            top, room = 2 * face * index, face - margin - 12
            outside, inside = _faces(setter, cards, tent, width)
            if max(outside.height, inside.height) > room:
                raise Fault(
                    f"The name tent of {quote(tent.name)} overflows.", "Give `tent` fewer cards in packet.yaml."
                )
            parts.append((margin, top + margin, upside_down(within(outside, width, room))))
            parts.append(guide(top + face, fold, "3 3"))
            parts.append((margin, top + face + 12, within(inside, width, room)))
        yield Box(*paper, parts)


def _faces(setter: Setter, cards: CardSetter, tent: blocks.Tent, width: float) -> tuple[Box, Box]:
    name = setter.fitted(tent.name, Style("display", 76, 80, setter.accent), width, "centre", 26)
    under = setter.fitted(tent.under, Style("body", 17, 21, italic=True), width, "centre", 11)
    reminder = setter.fitted(tent.name, Style("display", 18, 20, setter.accent), width, "centre", 11)
    numbers = cards.rows(tent.cards, width) if tent.cards else []
    return stack([name, under], 4), stack([reminder, *numbers, setter.paragraph(tent.foot, FOOT, width, "centre")], 7)
