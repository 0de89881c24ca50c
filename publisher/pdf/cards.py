"""Cards: the framed numbers that a player finds first."""

from functools import lru_cache

from publisher.pdf import shapes
from publisher.pdf.blocks import Card
from publisher.pdf.box import Box, Part, stack, within
from publisher.pdf.density import Density
from publisher.pdf.tables import editable
from publisher.pdf.text import SMALLEST, SOFT, Setter, Style, capitals, label_style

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
    def __init__(self, setter: Setter, density: Density, fillable: bool) -> None:
        self.setter, self.density, self.fillable = setter, density, fillable
        self.pad = 3 + density.padding
        self.gap = density.gap * (0.75 if density.gap > 8 else 0.55)
        self.label = label_style(max(SMALLEST, density.small - 1))
        self.note = Style("body", density.small, density.small * 1.15, SOFT, italic=True)
        self._inside = lru_cache(2048)(self._inside_afresh)
        self._card = lru_cache(2048)(self._card_afresh)
        self._frame = lru_cache(256)(self._frame_afresh)
        self._ticks = lru_cache(256)(shapes.tick_boxes)

    def rows(self, cards: tuple[Card, ...], width: float) -> list[Box]:
        """As many to a row as fit, shared evenly between the rows."""
        units = sum(card.width for card in cards)
        count = min(len(cards), int(units * (_NARROWEST + self.gap) // (width + self.gap + 0.01)) + 1)
        each = -(-len(cards) // count)
        return [self._row(cards[start : start + each], width) for start in range(0, len(cards), each)]

    def _row(self, cards: tuple[Card, ...], width: float) -> Box:
        shares = _shares(cards)
        unit = (width - self.gap * (len(cards) - 1)) / sum(shares)
        height = max([self._inside(card, share * unit).height for card, share in zip(cards, shares, strict=True)])
        parts: list[Part] = []
        x = 0.0
        for card, share in zip(cards, shares, strict=True):
            parts.append((x, 0, self._card(card, share * unit, height)))
            x += share * unit + self.gap
        return Box(width, max([part[2].height for part in parts]), parts)

    def _value(self, card: Card, width: float, scale: float = 1) -> Box:
        size = self.density.value * scale
        style = Style("number", size, size * 1.02)
        look = self.setter.fitted(card.value, style, width, "centre", self.density.size)
        return editable(look, card.label, card.value, style, "centre") if self.fillable else look

    def _inside_afresh(self, card: Card, width: float) -> Box:
        if card.boxes is not None:
            return self._track(card, width)
        if card.shape != "box":
            return self._emblem(card, width)
        setter, inner = self.setter, width - 3
        lines = [setter.fitted(capitals(card.label), self.label, inner, "centre"), self._value(card, inner)]
        if card.note:
            lines.append(
                within(note := setter.paragraph(card.note, self.note, inner - 5, "centre"), inner, note.height)
            )
        body = stack(lines)
        return Box(
            width, body.height + 2 * self.pad + (card.badge is not None) * (9.5 - self.pad), [(1.5, self.pad, body)]
        )

    def _track(self, card: Card, width: float) -> Box:
        setter, pad = self.setter, max(self.pad + 2, 7.5)
        left = min(max(self.density.value * 1.45, setter.width(capitals(card.label), self.label)), width * 0.4)
        number = stack(
            [setter.fitted(capitals(card.label), self.label, left, "centre"), self._value(card, left, 1.15)], 1
        )
        room = width - left - 2 * pad + 1
        lines = [setter.paragraph(card.note, self.note, room)] if card.note else []
        if card.boxes:
            side = max(7.5, self.density.tick * (0.8 if card.boxes > 30 else 1))
            lines.append(self._ticks(card.boxes, side, room, card.label if self.fillable else None))
        right = stack(lines, 3)
        height = max(number.height, right.height) + 2 * self.pad
        parts = [(pad - 2, (height - number.height) / 2, number), (pad + left + 2, (height - right.height) / 2, right)]
        return Box(width, height, parts)

    def _emblem(self, card: Card, width: float) -> Box:
        setter, height = self.setter, self.density.emblem
        wide = min(width, height * {"shield": 0.92, "hexagon": 0.95, "heart": 1.12}.get(card.shape, 1))
        label = capitals(card.label)
        fits = setter.width(label, self.label) <= wide * 0.62
        value = self._value(card, wide * 0.7, 1.08 if len(card.value) < 3 else 0.95)
        inside = (
            stack([within(setter.line(label, self.label), value.width, self.label.leading), value]) if fits else value
        )
        ink = shapes.paint(shapes.emblem(card.shape, wide, height, 0.8), 1.6, colour=setter.accent)
        ink += shapes.paint(shapes.emblem(card.shape, wide, height, 3.4), 0.45, colour=setter.accent)
        lines = [within(within(inside, wide, height, down=0.46, ink=ink), width, height)]
        if not fits:
            lines.insert(0, setter.fitted(label, self.label, width, "centre"))
        if card.note:
            lines.append(setter.paragraph(card.note, self.note, width, "centre"))
        return stack(lines, 1)

    def _frame_afresh(self, width: float, height: float, heavy: bool) -> Box:
        corners, accent = self.setter.theme.corners, self.setter.accent
        ink = shapes.paint(shapes.frame(corners, width, height, 0.6), 1.5 if heavy else 0.8, colour=accent)
        if heavy and corners == "cut":
            ink += shapes.paint(shapes.frame(corners, width, height, 3), 0.45, colour=accent)
        return Box(width, height, ink=ink)

    def _card_afresh(self, card: Card, width: float, height: float) -> Box:
        inside = self._inside(card, width)
        parts: list[Part] = [(0, (height - inside.height) / 2 * (not card.note or card.boxes is not None), inside)]
        if card.shape == "box" or card.boxes is not None:
            parts.insert(0, (0, 0, self._frame(width, height, card.boxes is not None)))
        if card.badge is None:
            return Box(width, height, parts)
        style = Style("body", self.density.size, _BADGE, bold=True)
        wide = min(width - 8, max(26, self.setter.width(card.badge, style) + 12))
        words = self.setter.fitted(card.badge, style, wide - 4, "centre")
        words = editable(words, f"{card.label} 2", card.badge, style, "centre") if self.fillable else words
        pill = shapes.paint(shapes.rounded(0, 0, wide, words.height, _BADGE / 2), 0.7, shapes.WHITE, self.setter.accent)
        parts.append(((width - wide) / 2, height - _BADGE / 2, within(words, wide, words.height, ink=pill)))
        return Box(width, height + words.height - _BADGE / 2, parts)
