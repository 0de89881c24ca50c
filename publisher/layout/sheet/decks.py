"""Sets each side of a card or a tile, in the largest type at which all of it fits."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import structs

from publisher.document.decks import CardFace, Cutout
from publisher.document.sheet import Entries
from publisher.errors import Fault, UserError
from publisher.layout import ornaments
from publisher.layout.frame import (
    DECORATION,
    PARAGRAPH,
    Frame,
    Placed,
    Shape,
    Tag,
    beside,
    picture_frame,
    stack,
    tagged,
    within,
)
from publisher.layout.imposition import TwoSided
from publisher.layout.paper import MM
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.sheet.density import Density
from publisher.layout.sheet.panel_rows import Row, lines_that_fill, rows_of
from publisher.layout.sheet.panels import PanelSetter
from publisher.layout.styles import SMALLEST, TextStyle
from publisher.richtext.tree import Inline

_NAME, _CARD = Tag("heading1"), Tag("section")
_TILE = 40 * MM  # what is narrower than this has a plain frame, and small type
_PICTURE, _LEAST_PICTURE = 0.26, 0.12  # of the height: what the type shrinks to leave it, and what it must have
_TALLEST_PICTURE = 0.56
_BAND = 7.5  # the width of a card's frame


def _density(size: float) -> Density:
    spare = size - SMALLEST
    return Density(
        size,
        max(size - 1, SMALLEST),
        label=max(size - 1, SMALLEST) - 1,
        big=size * 1.3,
        value=10 + spare * 2.4,
        name=9 + spare * 3.4,
        title=size * 1.15,
        emblem=32 + spare * 4,
        tick=7 + spare * 0.5,
        padding=0.3 + spare * 0.35,
        gap=1.5 + spare * 0.8,
        ruling=size * 1.6,
    )


class DeckSetter:
    def __init__(self, typesetter: Typesetter) -> None:
        self.typesetter, self.styles = typesetter, typesetter.styles
        self._over, self._small = self.styles.text("over_name", SMALLEST, 1.25), self.styles.text("hint", SMALLEST, 1.2)
        self._panels = lru_cache(32)(
            lambda size: PanelSetter(typesetter, _density(size), is_fillable=False, is_framed=False)
        )
        self._body = lru_cache(2048)(self._body_afresh)
        self._frame = lru_cache(32)(self._frame_afresh)
        self._back = lru_cache(256)(self._side)

    def piece(self, card: Cutout, is_back_read: bool) -> TwoSided:
        """A back that every card shares is only decoration."""
        with at(card):
            front = self._side(card.front, card.width, card.height, card.owner)
            back = card.back and self._back(card.back, card.width, card.height, ())
            if front is None or (card.back and back is None):
                what = f"{'The card' if front is None else 'The back of the card'} {card.label}"
                size = f"{card.width / MM:.0f} × {card.height / MM:.0f} mm"
                cure = "Shorten its text, or give the deck a larger `size` in decks.yaml."
                raise Fault(f"{what} does not fit on {size}, even in {SMALLEST:g} pt type.", cure)
        traced = self.typesetter.traced
        front = traced(tagged(traced(front, card.place), _CARD), card.front.place)
        back = traced(back, card.back.place) if back and card.back else None
        return TwoSided(front, tagged(back, _CARD if is_back_read else DECORATION) if back else None)

    def _side(self, face: CardFace, width: float, height: float, owner: tuple[str, ...]) -> Frame | None:
        is_tile = min(width, height) < _TILE
        edge = (1 if is_tile else 2.7) * MM  # so that a cut may be a little out
        inset = edge + ((2.5 if is_tile else _BAND + 2) if face.is_framed else 1)
        room = width - 2 * inset
        whose = self._owner(owner, room)
        body = self._body(face, room, height - 2 * inset - whose.height, is_tile)
        if body is None:
            return None
        children = []
        if face.is_framed:
            children.append(Placed(edge, edge, self._frame(width - 2 * edge, height - 2 * edge, is_tile)))
        children += [Placed(inset, inset, body), Placed(inset, inset + body.height, whose)]
        return Frame(width, height, children)

    def _frame_afresh(self, width: float, height: float, is_tile: bool) -> Frame:
        corners, ink = self.styles.theme.corners, self.styles.accent
        if not is_tile:
            return Frame(width, height, shapes=ornaments.page_frame(corners, width, height, _BAND, ink))
        outline = ornaments.small_border(corners, width, height)
        return Frame(width, height, shapes=[Shape([outline], 0.7, ink)])

    def _owner(self, ways: tuple[str, ...], width: float) -> Frame:
        if not ways:
            return Frame(0, 0)
        style = self._small
        words = next((way for way in ways if self.typesetter.width(way, style) <= width - 6), ways[-1])
        return stack([Frame(0, 2), self._centred(words, style, width)])

    def _sizes(self, is_tile: bool) -> Iterator[float]:
        size = min(self.styles.theme.sizes.sheet, 8) if is_tile else self.styles.theme.sizes.sheet
        while size > SMALLEST:
            yield size
            size -= 0.5
        yield SMALLEST

    def _body_afresh(self, face: CardFace, width: float, height: float, is_tile: bool) -> Frame | None:
        for size in self._sizes(is_tile):
            panels, is_last = self._panels(size), size == SMALLEST
            if not self._words_are_whole(face, panels, width):
                continue
            gap, head, foot = panels.density.gap, self._head(face, panels.density, width), self._foot(face, width)
            try:
                frames = [_row(panels, row, width) for row in rows_of(face.panels)]
            except UserError:  # a table may be too wide only at this size
                if is_last:
                    raise
                continue
            spare = height - head.height - foot.height - sum(frame.height + gap for frame in frames)
            if spare >= (height * (_LEAST_PICTURE if is_last else _PICTURE) if face.picture else -0.01):
                return self._arranged(face, panels, [head, *frames, foot], width, height, spare)
        return None

    def _arranged(
        self, face: CardFace, panels: PanelSetter, frames: list[Frame], width: float, height: float, spare: float
    ) -> Frame:
        """What is spare goes to the picture, else to lines that fill, else round a name that stands alone."""
        (head, *middle, foot), gap = frames, panels.density.gap
        rows = rows_of(face.panels)
        filler = next((index for index, row in enumerate(rows) if lines_that_fill(row)), None)
        art = Frame(0, 0)
        if face.picture:
            tall = min(spare - 2 * min(gap * 1.4, spare / 10), height * _TALLEST_PICTURE)
            art = picture_frame(face.picture, face.description, width * 0.92, tall)
            art = within(art, width, spare if middle else min(spare, art.height + 4 * gap))
        elif filler is not None and (lines := lines_that_fill(rows[filler])):
            more = structs.replace(lines, count=lines.count + int(spare // panels.density.ruling))
            middle[filler] = panels.whole(structs.replace(rows[filler][0][0], body=more), width)
        body = stack([stack([head, art]), *middle], gap)
        top = 0 if middle else (height - foot.height - body.height) / 2
        return Frame(width, height, [Placed(0, top, body), Placed(0, height - foot.height, foot)])

    def _words_are_whole(self, face: CardFace, panels: PanelSetter, width: float) -> bool:
        longest, body = self.typesetter.longest_word, panels.body
        entries = [one for panel in face.panels if isinstance(panel.body, Entries) for one in panel.body.entries]
        texts = [(text, body) for entry in entries for text in (entry.name, entry.text)]
        texts += [(face.name, self.styles.text("name", SMALLEST).resized(SMALLEST))]
        texts += [(face.over, self._over), (face.under, self._small), (face.foot, self._small)]
        return all(longest(text, style) <= width for text, style in texts)

    def _head(self, face: CardFace, density: Density, width: float) -> Frame:
        typesetter, lines = self.typesetter, []
        if face.over:
            lines.append(self._centred(face.over, self._over, width))
        if face.name:
            style = self.styles.text("name", density.name, 1.1)
            whole_words = style.size * width / (typesetter.longest_word(face.name, style) + 0.1) - 0.1
            smallest = max(min(style.size * 0.72, whole_words), SMALLEST)
            lines.append(tagged(typesetter.fitted(face.name, style, width, "centre", smallest), _NAME))
        if face.under:
            under = self.styles.text("hint", density.small, 1.15)
            is_whole = typesetter.longest_word(face.under, under) <= width
            lines.append(self._centred(face.under, under if is_whole else self._small, width))
        return stack([Frame(0, density.padding), *lines])

    def _foot(self, face: CardFace, width: float) -> Frame:
        if not face.foot:
            return Frame(0, 0)
        return stack([Frame(0, 2), self._centred(face.foot, self._small, width)])

    def _centred(self, text: Inline, style: TextStyle, width: float) -> Frame:
        return tagged(self.typesetter.paragraph(text, style, width, "centre"), PARAGRAPH)


def _row(panels: PanelSetter, row: Row, width: float) -> Frame:
    gap = panels.density.gap
    across = max(3, gap * 1.5)
    unit = (width - across * (len(row) - 1)) / sum(column[0].width for column in row)
    return beside([stack([panels.whole(one, unit * column[0].width) for one in column], gap) for column in row], across)
