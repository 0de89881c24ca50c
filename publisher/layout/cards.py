"""Cards: the framed numbers that a player finds first."""

from functools import lru_cache

from publisher.document.inline import plain
from publisher.document.sheet import Card
from publisher.layout import shapes, ticks
from publisher.layout.density import Density
from publisher.layout.frame import PARAGRAPH, Frame, Placed, Shape, stack, tagged, within
from publisher.layout.paragraphs import Typesetter, at, editable
from publisher.layout.styles import WHITE

_NARROWEST = 38.0
_BADGE = 13.0


def _shares(cards: tuple[Card, ...]) -> list[float]:
    """Cards with tick boxes pool their widths, and one that has far more boxes than the rest takes more."""
    tracks = [card for card in cards if card.boxes is not None]
    fewest = min([card.boxes or 0 for card in tracks], default=0)
    claims = [card.width * (1.7 if (card.boxes or 0) > max(12, 2 * fewest) else 1) for card in tracks]
    scale = sum([card.width for card in tracks]) / sum(claims) if tracks else 1
    return [card.width if card.boxes is None else claims.pop(0) * scale for card in cards]


class CardSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter = typesetter
        self.styles = typesetter.styles
        self.density = density
        self.is_fillable = is_fillable
        self.pad = 3 + density.padding
        self.gap = density.gap * (0.75 if density.gap > 8 else 0.55)
        self.label = self.styles.label(density.small - 1)
        self.note = self.styles.text("hint", density.small, 1.15)
        self._inside = lru_cache(2048)(self._inside_afresh)
        self._card = lru_cache(2048)(self._card_afresh)
        self._border = lru_cache(256)(self._border_afresh)
        self._ticks = lru_cache(256)(ticks.tick_boxes)

    def rows(self, cards: tuple[Card, ...], width: float) -> list[Frame]:
        """As many to a row as fit, shared evenly between the rows."""
        units = sum([card.width for card in cards])
        count = min(len(cards), int(units * (_NARROWEST + self.gap) // (width + self.gap + 0.01)) + 1)
        each = -(-len(cards) // count)
        return [self._row(cards[start : start + each], width) for start in range(0, len(cards), each)]

    def _row(self, cards: tuple[Card, ...], width: float) -> Frame:
        shares = _shares(cards)
        unit = (width - self.gap * (len(cards) - 1)) / sum(shares)
        height = max([self._inside(card, share * unit).height for card, share in zip(cards, shares, strict=True)])
        children, x = [], 0.0
        for card, share in zip(cards, shares, strict=True):
            children.append(Placed(x, 0, self._card(card, share * unit, height)))
            x += share * unit + self.gap
        return Frame(width, max([child.frame.height for child in children]), children)

    def _value(self, card: Card, width: float, scale: float = 1) -> Frame:
        style = self.styles.text("number", self.density.value * scale, 1.02)
        look = self.typesetter.fitted(card.value, style, width, "centre", self.density.size)
        return editable(look, card.label, card.value, style, "centre") if self._is_field(card, "value") else look

    def _note(self, card: Card, width: float, align: str) -> list[Frame]:
        if not card.note:
            return []
        look = self.typesetter.paragraph(card.note, self.note, width, align)
        return [editable(look, card.label, card.note, self.note, align) if self._is_field(card, "note") else look]

    def _is_field(self, card: Card, part: str) -> bool:
        return self.is_fillable and part in card.values

    def _inside_afresh(self, card: Card, width: float) -> Frame:
        with at(card):
            if card.boxes is not None:
                return self._track(card, width)
            return self._plain(card, width) if card.shape == "box" else self._emblem(card, width)

    def _plain(self, card: Card, width: float) -> Frame:
        inner = width - 3
        lines = [self.typesetter.fitted(card.label, self.label, inner, "centre"), self._value(card, inner)]
        body = stack([*lines, *(within(note, inner, note.height) for note in self._note(card, inner - 5, "centre"))])
        below = self.pad if card.badge is None else 9.5
        return Frame(width, self.pad + body.height + below, [Placed(1.5, self.pad, body)])

    def _track(self, card: Card, width: float) -> Frame:
        typesetter, pad = self.typesetter, max(self.pad + 2, 7.5)
        left = min(max(self.density.value * 1.45, typesetter.width(card.label, self.label)), width * 0.4)
        number = stack([typesetter.fitted(card.label, self.label, left, "centre"), self._value(card, left, 1.15)], 1)
        room = width - left - 2 * pad + 1
        lines = self._note(card, room, "left")
        if card.boxes:
            side = max(7.5, self.density.tick * (0.8 if card.boxes > 30 else 1))
            lines.append(self._ticks(card.boxes, side, room, plain(card.label) if self.is_fillable else None))
        right = stack(lines, 3)
        height = max(number.height, right.height) + 2 * self.pad
        children = [
            Placed(pad - 2, (height - number.height) / 2, number),
            Placed(pad + left + 2, (height - right.height) / 2, right),
        ]
        return Frame(width, height, children)

    def _emblem(self, card: Card, width: float) -> Frame:
        typesetter, height, accent = self.typesetter, self.density.emblem, self.styles.accent
        wide = min(width, height * {"shield": 0.92, "hexagon": 0.95, "heart": 1.12}.get(card.shape, 1))
        has_room = typesetter.width(card.label, self.label) <= wide * 0.62
        inside = self._value(card, wide * 0.7, 1.08 if len(plain(card.value)) < 3 else 0.95)
        if has_room:
            inside = stack([within(typesetter.line(card.label, self.label), inside.width, self.label.leading), inside])
        outlines = [
            Shape([shapes.emblem(card.shape, wide, height, inset)], weight, accent)
            for inset, weight in ((0.8, 1.6), (3.4, 0.45))
        ]
        above = [] if has_room else [typesetter.fitted(card.label, self.label, width, "centre")]
        emblem = within(within(inside, wide, height, down=0.46, shapes=outlines), width, height)
        return stack([*above, emblem, *self._note(card, width, "centre")], 1)

    def _border_afresh(self, width: float, height: float, is_heavy: bool) -> Frame:
        corners, accent = self.styles.theme.corners, self.styles.accent
        drawn = [Shape([shapes.border(corners, width, height, 0.6)], 1.5 if is_heavy else 0.8, accent)]
        if is_heavy and corners == "cut":
            drawn.append(Shape([shapes.border(corners, width, height, 3)], 0.45, accent))
        return Frame(width, height, shapes=drawn)

    def _card_afresh(self, card: Card, width: float, height: float) -> Frame:
        inside, is_track = self._inside(card, width), card.boxes is not None
        children = [Placed(0, (height - inside.height) / 2 if is_track or not card.note else 0, inside)]
        if card.shape == "box" or is_track:
            children.insert(0, Placed(0, 0, self._border(width, height, is_track)))
        if card.badge is not None:
            with at(card):
                badge = self._badge(card, width)
            children.append(Placed((width - badge.width) / 2, height - _BADGE / 2, badge))
            height += badge.height - _BADGE / 2
        return tagged(Frame(width, height, children), PARAGRAPH)

    def _badge(self, card: Card, room: float) -> Frame:
        text = card.badge or ""
        style = self.styles.text("cell", self.density.size).with_voice(is_bold=True).with_leading(_BADGE)
        width = min(room - 8, max(26, self.typesetter.width(text, style) + 12))
        words = self.typesetter.fitted(text, style, width - 4, "centre")
        if self._is_field(card, "badge"):
            words = editable(words, f"{plain(card.label)} 2", text, style, "centre")
        pill = Shape([shapes.rounded(0, 0, width, words.height, _BADGE / 2)], 0.7, self.styles.accent, WHITE)
        return within(words, width, words.height, shapes=[pill])
