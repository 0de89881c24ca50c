"""Name tents, to fold and stand on the table."""

from collections.abc import Iterator, Sequence
from math import ceil

from publisher.document.sheet import Tent
from publisher.errors import Fault, quote
from publisher.layout import shapes
from publisher.layout.frame import BLACK, PARAGRAPH, Frame, Placed, Tag, stack, tagged, upside_down, within
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.sheet.density import densities
from publisher.layout.sheet.stat_boxes import CardSetter
from publisher.layout.styles import SMALLEST
from publisher.richtext.inline import plain

_SHORTEST_TENT = 260.0  # both faces, if it is to share its page
_TENT_MARGIN = 10.5 * MM
_TALL_FACE = 150.0
_HEADING = Tag("heading1")


def tent_pages(typesetter: Typesetter, paper: Paper, tents: Sequence[Tent], fold: str, cut: str) -> Iterator[Frame]:
    """Folded along its middle, a tent stands with the name facing the table and the numbers facing the player."""
    width = paper.width - 2 * _TENT_MARGIN
    per_page, faces = _fitted_tents(typesetter, paper, tents, width)
    face = paper.height / per_page / 2
    room = _room_on(face)

    def guide(y: float, word: str, dash: tuple[float, ...]) -> Placed:
        label = typesetter.line(word, typesetter.styles.text("over_name", SMALLEST, 1.25).with_font(capitals="none"))
        line = shapes.rule(label.width + 4, label.height / 2, width - label.width - 4, 0.5, dash=dash)
        return Placed(_TENT_MARGIN, y - label.height / 2, Frame(width, label.height, [Placed(0, 0, label)], [line]))

    for start in range(0, len(tents), per_page):
        children = []
        for index, (outside, inside) in enumerate(faces[start : start + per_page]):
            top = 2 * face * index
            children.append(Placed(_TENT_MARGIN, top + _TENT_MARGIN, upside_down(within(outside, width, room))))
            children.append(guide(top + face, fold, (3, 3)))
            children.append(Placed(_TENT_MARGIN, top + 2 * face - _TENT_MARGIN - room, within(inside, width, room)))
            children += [guide(top + 2 * face, cut, ())] if index < per_page - 1 else []
        yield Frame(paper.width, paper.height, children)


def _room_on(face: float) -> float:
    return face - _TENT_MARGIN - 6


def _fitted_tents(
    typesetter: Typesetter, paper: Paper, tents: Sequence[Tent], width: float
) -> tuple[int, list[tuple[Frame, Frame]]]:
    """How many share a page, and their faces: on the fewest pages, and then as tall as they can be."""
    most = max(int(paper.height // _SHORTEST_TENT), 1)
    for per_page in sorted(range(1, most + 1), key=lambda count: (ceil(max(len(tents), 2) / count), count)):
        room, faces = _room_on(paper.height / per_page / 2), []
        is_tall = room > _TALL_FACE
        cards = CardSetter(typesetter, densities(9.5, paper.is_small or not is_tall)[0], False)
        for tent in tents:
            with at(tent):
                faces.append(_faces(typesetter, cards, tent, width, is_tall))
                if max(one.height for one in faces[-1]) <= room:
                    continue
                if per_page > 1:
                    break
                message = f"The name tent of {quote(plain(tent.name))} overflows."
                raise Fault(message, "Give `tent` fewer cards in packet.yaml.")
        else:
            break
    return per_page, faces


def _faces(typesetter: Typesetter, cards: CardSetter, tent: Tent, width: float, is_tall: bool) -> tuple[Frame, Frame]:
    styles = typesetter.styles
    large, small, gap = (76, 18, 7) if is_tall else (60, 14, 4)

    def name(size: float, least: float) -> Frame:
        if tent.name:
            look = typesetter.fitted(tent.name, styles.text("title", size, 1.08), width - size / 4, "centre", least)
            return within(look, width, look.height)  # large letters lean out of their line
        return Frame(width, size * 1.08, shapes=[shapes.rule(width * 0.15, size, width * 0.7, 0.5, BLACK)])

    under = typesetter.fitted(tent.under, styles.text("subtitle", 17, 21 / 17), width, "centre", 11)
    numbers = cards.rows(tent.cards, width) if tent.cards else []
    foot = tagged(typesetter.paragraph(tent.foot, styles.text("foot", SMALLEST + 0.5), width, "centre"), PARAGRAPH)
    heading = tagged(name(large, 26), _HEADING if tent.name else None)
    outside = stack([heading, tagged(under, PARAGRAPH if tent.under else None)], 4)
    inside = [name(small, 11), *numbers] if numbers else [name(2 * small, 11), under]
    return outside, stack([*inside, foot], gap)
