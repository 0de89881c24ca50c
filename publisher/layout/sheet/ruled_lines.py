"""Sets a sheet's panel of ruled lines to write on, with any text that is already written on them."""

from functools import lru_cache

from publisher.layout import shapes
from publisher.layout.frame import PARAGRAPH, Field, Frame, Placed, Tag, field_frame, tagged
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import Density
from publisher.layout.styles import TextStyle
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline


class RuledLineSetter:
    def __init__(self, typesetter: Typesetter, density: Density, body_style: TextStyle, is_fillable: bool) -> None:
        self.typesetter, self.is_fillable = typesetter, is_fillable
        self.style = body_style.with_leading(density.ruling)
        self.rows = lru_cache(256)(self._set_rows)

    def _set_rows(self, written: tuple[Inline, ...], count: int, width: float, label: Inline) -> list[Frame]:
        """Returns at least `count` lines, and as many as the writing needs. On a form each is a field of its own."""
        typesetter, style, ruling = self.typesetter, self.style, self.style.leading
        rules = [shapes.rule(0, ruling, width)]

        def ruled(words: Frame, value: str, tag: Tag | None) -> Frame:
            frame = Frame(width, ruling, [Placed(0, 2, words)])
            frame = field_frame(Field(plain(label), frame, value, style.size)) if self.is_fillable else frame
            return Frame(width, ruling, [Placed(0, 0, tagged(frame, tag))], rules)

        lines = []
        for text in written:
            pairs = zip(typesetter.lines(text, style, width), typesetter.line_texts(text, style, width), strict=True)
            lines += [ruled(line, value, PARAGRAPH) for line, value in pairs]
        return lines + [ruled(Frame(width, ruling), "", None)] * (count - len(lines))
