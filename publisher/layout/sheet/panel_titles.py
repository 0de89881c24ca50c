"""Sets the title of a sheet's panel, with its banner, its die and its hint."""

from functools import lru_cache

from publisher.layout import ornaments, shapes
from publisher.layout.frame import EPSILON, PARAGRAPH, WHITE, Frame, Placed, Tag, tagged
from publisher.layout.paragraph import Typesetter, as_text_field
from publisher.layout.sheet.density import Density
from publisher.richtext.tree import Inline

_TITLE = Tag("heading2")


class PanelTitleSetter:
    """On a sheet that `is_framed`, each title stands on a banner."""

    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool, is_framed: bool) -> None:
        self.typesetter, self.styles, self.size = typesetter, typesetter.styles, density.title
        self.is_fillable, self.is_framed = is_fillable, is_framed
        self.hint_style = self.styles.text("hint", density.small)
        self.title = lru_cache(256)(self._set_title)

    def _set_title(self, title: Inline, hint: Inline, die: str, width: float, hint_is_value: bool = False) -> Frame:
        """Returns a title over its rule. The hint stands at the end of its line, or under it if there is no room."""
        typesetter, styles, size = self.typesetter, self.styles, self.size
        style = styles.text("panel_title", size).with_leading(size * (1.16 if self.is_framed else 1.1))
        left, banner_tail = (4.0, size * 1.2) if self.is_framed else (0.0, 0.0)
        children, drawn = [], []
        if (die := shapes.standard_die_name(die)) in shapes.STANDARD_DICE:
            fill = WHITE if self.is_framed else styles.colour("tint")
            icon = shapes.faceted_die(die, size * 0.8, styles.accent, fill)
            children, left = [Placed(left, (style.leading - icon.height) / 2, icon)], left + icon.width + 4
        title_width = min(typesetter.width(title, style) + EPSILON, width - left - banner_tail)
        words = typesetter.shrink_to_fit(title, style, title_width, "left", 10)
        children.append(Placed(left, 0, tagged(words, _TITLE if title else None)))
        height = words.height
        if self.is_framed and title:
            drawn = ornaments.banner(styles.theme.corners, left + words.width + banner_tail, height, styles)
        if hint:
            room = width - left - words.width - max(8, banner_tail + 3)
            is_beside = typesetter.width(hint, self.hint_style) <= room
            align = "right" if is_beside else "left"
            frame = typesetter.paragraph(hint, self.hint_style, room if is_beside else width, align)
            if self.is_fillable and hint_is_value:
                frame = as_text_field(frame, title, hint, self.hint_style, align)
            top = height - frame.height - size * 0.1 if is_beside else height + self.is_framed  # clear of the banner
            children.append(Placed(width - frame.width, top, tagged(frame, PARAGRAPH)))
            height = max(height, top + frame.height)
        weight = styles["panel_title"].rule_weight
        drawn += [shapes.rule(0, height + weight / 2, width, weight, styles.accent)] if weight else []
        return Frame(width, height + weight + 0.5, children, drawn)
