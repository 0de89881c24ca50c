"""Sets each side of a playing card or a tile, in the largest type at which all of it fits."""

from collections.abc import Iterator
from functools import lru_cache

from publisher.document.decks import CardFace, Cutout
from publisher.document.sheet import Entries
from publisher.errors import Fault
from publisher.layout import ornaments
from publisher.layout.errors import errors_at
from publisher.layout.frame import (
    DECORATION,
    EPSILON,
    PARAGRAPH,
    Frame,
    Placed,
    Shape,
    Tag,
    aligned,
    beside,
    picture_frame,
    stack,
    tagged,
)
from publisher.layout.imposition import TwoSided
from publisher.layout.paper import MM
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import Density
from publisher.layout.sheet.panel_rows import PanelRow, column_widths, filling_lines, group_into_rows, with_line_count
from publisher.layout.sheet.panels import PanelSetter
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle
from publisher.richtext.tree import Inline

_NAME, _CARD = Tag("heading1"), Tag("section")
_MAX_TILE_SIDE = 40 * MM  # a card that is narrower is a tile, with a plain border and small type
_BORDER_WIDTH = 7.5

# These are shares of the card's height.
_PICTURE_HEIGHT = 0.26  # that the type shrinks to leave
_MIN_PICTURE_HEIGHT, _MAX_PICTURE_HEIGHT = 0.12, 0.56


class CardSetter:
    def __init__(self, typesetter: Typesetter) -> None:
        self.typesetter, self.styles = typesetter, typesetter.styles
        self._over_style = self.styles.text("over_name", MIN_TYPE_SIZE, 1.25)
        self._small_style = self.styles.text("hint", MIN_TYPE_SIZE, 1.2)
        self._panel_setter = lru_cache(32)(
            lambda size: PanelSetter(typesetter, _density_for(size), is_fillable=False, is_framed=False)
        )
        self._body = lru_cache(2048)(self._set_body)
        self._border = lru_cache(32)(self._draw_border)
        self._back = lru_cache(256)(self._set_side)

    def lay_out(self, card: Cutout, is_back_read: bool) -> TwoSided:
        """Returns both sides of a card. Unless `is_back_read`, a screen reader skips the back as decoration."""
        with errors_at(card):
            front = self._set_side(card.front, card.width, card.height, card.owner)
            back = card.back and self._back(card.back, card.width, card.height, ())
            if front is None or (card.back and back is None):
                subject = f"{'The card' if front is None else 'The back of the card'} {card.label}"
                size = f"{card.width / MM:.0f} × {card.height / MM:.0f} mm"
                cure = "Shorten its text, or give the deck a larger `size` in decks.yaml."
                raise Fault(f"{subject} does not fit on {size}, even in {MIN_TYPE_SIZE:g} pt type.", cure)
        traced = self.typesetter.traced
        front = traced(tagged(traced(front, card.place), _CARD), card.front.place)
        back = traced(back, card.back.place) if back and card.back else None
        return TwoSided(front, tagged(back, _CARD if is_back_read else DECORATION) if back else None)

    def _set_side(self, face: CardFace, width: float, height: float, owner_names: tuple[str, ...]) -> Frame | None:
        """Returns one side of a card, or None if it does not fit."""
        is_tile = min(width, height) < _MAX_TILE_SIDE
        margin = (1 if is_tile else 2.7) * MM  # so that a cut may be a little out
        inset = margin + ((2.5 if is_tile else _BORDER_WIDTH + 2) if face.is_framed else 1)
        body_width = width - 2 * inset
        owner = self._owner_line(owner_names, body_width)
        body = self._body(face, body_width, height - 2 * inset - owner.height, is_tile)
        if body is None:
            return None
        children = []
        if face.is_framed:
            children.append(Placed(margin, margin, self._border(width - 2 * margin, height - 2 * margin, is_tile)))
        children += [Placed(inset, inset, body), Placed(inset, inset + body.height, owner)]
        return Frame(width, height, children)

    def _draw_border(self, width: float, height: float, is_tile: bool) -> Frame:
        corners, colour = self.styles.theme.corners, self.styles.accent
        if is_tile:
            return Frame(width, height, shapes=[Shape([ornaments.small_border(corners, width, height)], 0.7, colour)])
        return Frame(width, height, shapes=ornaments.page_border(corners, width, height, _BORDER_WIDTH, colour))

    def _owner_line(self, names: tuple[str, ...], width: float) -> Frame:
        """Returns the first of the ways to name a card's owner that fits on one line, or else the last."""
        if not names:
            return Frame(0, 0)
        fitting = (name for name in names if self.typesetter.width(name, self._small_style) <= width - 6)
        return self._foot_line(next(fitting, names[-1]), width)

    def _type_sizes(self, is_tile: bool) -> Iterator[float]:
        size = min(self.styles.theme.sizes.sheet, 8) if is_tile else self.styles.theme.sizes.sheet
        while size > MIN_TYPE_SIZE:
            yield size
            size -= 0.5
        yield MIN_TYPE_SIZE

    def _set_body(self, face: CardFace, width: float, height: float, is_tile: bool) -> Frame | None:
        """Returns all that is inside a side's border, or None if it does not fit even in the smallest type."""
        rows = group_into_rows(face.panels)
        for size in self._type_sizes(is_tile):
            setter, is_last = self._panel_setter(size), size == MIN_TYPE_SIZE
            if not self._words_fit(face, setter, width):
                continue
            if not is_last and any(_has_too_wide_table(setter, row, width) for row in rows):
                continue  # at the last size, setting it raises the table's own error
            head = self._head(face, setter.density, width)
            foot = self._foot_line(face.foot, width) if face.foot else Frame(0, 0)
            frames = [_set_row(setter, row, width) for row in rows]
            spare = height - head.height - foot.height - sum(frame.height + setter.density.gap for frame in frames)
            if spare >= (height * (_MIN_PICTURE_HEIGHT if is_last else _PICTURE_HEIGHT) if face.picture else -EPSILON):
                return self._arrange(face, setter, [head, *frames, foot], width, height, spare)
        return None

    def _arrange(
        self, face: CardFace, setter: PanelSetter, frames: list[Frame], width: float, height: float, spare: float
    ) -> Frame:
        """Stacks a side's parts. Spare room goes to the picture, or else to ruled lines, or else round a lone name."""
        (head, *middle, foot), gap = frames, setter.density.gap
        rows = group_into_rows(face.panels)
        notes_index = next((index for index, row in enumerate(rows) if filling_lines(row)), None)
        art = Frame(0, 0)
        if face.picture:
            art_height = min(spare - 2 * min(gap * 1.4, spare / 10), height * _MAX_PICTURE_HEIGHT)
            art = picture_frame(face.picture, face.description, width * 0.92, art_height)
            art = aligned(art, width, spare if middle else min(spare, art.height + 4 * gap))
        elif notes_index is not None and (lines := filling_lines(rows[notes_index])):
            count = lines.count + int(spare // setter.density.ruling)
            middle[notes_index] = setter.whole(with_line_count(rows[notes_index][0][0], count), width)
        body = stack([stack([head, art]), *middle], gap)
        top = 0 if middle else (height - foot.height - body.height) / 2
        return Frame(width, height, [Placed(0, top, body), Placed(0, height - foot.height, foot)])

    def _words_fit(self, face: CardFace, setter: PanelSetter, width: float) -> bool:
        """Returns whether a side can be set at this width without cutting a word."""
        entries = [entry for panel in face.panels if isinstance(panel.body, Entries) for entry in panel.body.entries]
        texts = [(text, setter.body_style) for entry in entries for text in (entry.name, entry.text)]
        texts += [(face.name, self.styles.text("name", MIN_TYPE_SIZE).resized(MIN_TYPE_SIZE))]
        texts += [(face.over, self._over_style), (face.under, self._small_style), (face.foot, self._small_style)]
        return all(self.typesetter.longest_word(text, style) <= width for text, style in texts)

    def _head(self, face: CardFace, density: Density, width: float) -> Frame:
        typesetter, lines = self.typesetter, []
        if face.over:
            lines.append(self._centred(face.over, self._over_style, width))
        if face.name:
            style = self.styles.text("name", density.name, 1.1)
            size_for_whole_words = style.size * width / (typesetter.longest_word(face.name, style) + 0.1) - 0.1
            min_size = max(min(style.size * 0.72, size_for_whole_words), MIN_TYPE_SIZE)
            lines.append(tagged(typesetter.shrink_to_fit(face.name, style, width, "centre", min_size), _NAME))
        if face.under:
            style = self.styles.text("hint", density.small, 1.15)
            words_fit = typesetter.longest_word(face.under, style) <= width
            lines.append(self._centred(face.under, style if words_fit else self._small_style, width))
        return stack([Frame(0, density.padding), *lines])

    def _foot_line(self, text: Inline, width: float) -> Frame:
        return stack([Frame(0, 2), self._centred(text, self._small_style, width)])

    def _centred(self, text: Inline, style: TextStyle, width: float) -> Frame:
        return tagged(self.typesetter.paragraph(text, style, width, "centre"), PARAGRAPH)


def _density_for(size: float) -> Density:
    extra = size - MIN_TYPE_SIZE
    return Density(
        size,
        small=max(size - 1, MIN_TYPE_SIZE),
        label=max(size - 1, MIN_TYPE_SIZE) - 1,
        big=size * 1.3,
        value=10 + extra * 2.4,
        name=9 + extra * 3.4,
        title=size * 1.15,
        emblem=32 + extra * 4,
        tick=7 + extra * 0.5,
        padding=0.3 + extra * 0.35,
        gap=1.5 + extra * 0.8,
        ruling=size * 1.6,
    )


def _column_gap(setter: PanelSetter) -> float:
    return max(3, setter.density.gap * 1.5)


def _has_too_wide_table(setter: PanelSetter, row: PanelRow, width: float) -> bool:
    columns = zip(row, column_widths(row, width, _column_gap(setter)), strict=True)
    return any(setter.is_too_wide(panel, column_width) for column, column_width in columns for panel in column)


def _set_row(setter: PanelSetter, row: PanelRow, width: float) -> Frame:
    columns = [
        stack([setter.whole(panel, column_width) for panel in column], setter.density.gap)
        for column, column_width in zip(row, column_widths(row, width, _column_gap(setter)), strict=True)
    ]
    return beside(columns, _column_gap(setter))
