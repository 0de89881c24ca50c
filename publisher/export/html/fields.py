"""Writes the tick boxes, values and lines of a sheet: drawn for a pencil, or as controls for a phone."""

from markupsafe import Markup

from publisher.export.html.inline import InlineWriter
from publisher.export.html.markup import NOTHING, element, join_markup
from publisher.game.model import Role
from publisher.richtext.inline import plain, walk
from publisher.richtext.tree import Inline, ParagraphStart, Styled

_FIGURES = "0123456789+-−/"
_TYPEABLE_LETTERS = "".join(map(chr, range(32, 127))) + "‘’“”–—…"


class DrawnFields:
    """Drawn fields are only pictures of fields, for a book. Each takes the `label` that a live field would need."""

    def __init__(self, text: InlineWriter) -> None:
        self.text, self.stylesheet, self.words = text, text.stylesheet, text.stylesheet.conventions.words

    def tick(self, label: str, is_ticked: bool = False) -> Markup:
        return element("span", "tick filled" if is_ticked else "tick")

    def ticks(self, label: str, count: int, ticked: int = 0) -> Markup:
        boxes = [self.tick(self.numbered(label, index), index < ticked) for index in range(count)]
        return element("span", "ticks", *boxes) if count else NOTHING

    def numbered(self, label: str, index: int) -> str:
        """Returns the label of one tick box in a row of them."""
        return f"{label}, {self.words['tick_box']} {index + 1}"

    def value(self, label: str, text: Inline, role: Role, is_editable: bool = True) -> Markup:
        """Returns a value, which on a phone a player may change if it `is_editable`."""
        return self.text.styled("span", role, text)

    def current(self, label: str, maximum: Inline) -> Markup:
        """Returns a maximum, which on a phone has a counter beside it for what is left."""
        return self.value(label, maximum, "number")

    def outline(self, path: str) -> Markup:
        """Returns the shape around a value. In a book there is none, since every stat box is a rectangle."""
        return NOTHING

    def lines(self, label: str, count: int) -> Markup:
        return join_markup([element("p", "line")] * count)


class LiveFields(DrawnFields):
    """Live fields are controls. The page's script saves each by its label, and makes `data-field` editable."""

    def tick(self, label: str, is_ticked: bool = False) -> Markup:
        return element("input", "tick", type="checkbox", aria_label=label, checked="" if is_ticked else None)

    def value(self, label: str, text: Inline, role: Role, is_editable: bool = True) -> Markup:
        if not is_editable or not all(isinstance(part, str | Styled | ParagraphStart) for part in walk(text)):
            return super().value(label, text, role)
        self.stylesheet.record_text(role, _FIGURES if role == "number" else _TYPEABLE_LETTERS)
        return element("span", f"as-{role} field", self.text.write(text, role), data_field=label, dir="auto")

    def current(self, label: str, maximum: Inline) -> Markup:
        self.stylesheet.record_text("number", _FIGURES)
        minus, plus = _nudge_button(label, "−", -1), _nudge_button(label, "+", 1)
        current_input = element(
            "input",
            "now as-number",
            type="text",
            inputmode="numeric",
            dir="ltr",
            placeholder=plain(maximum),
            aria_label=f"{label}, {self.words['current']}",
        )
        limit = element("span", "most", "/", self.value(f"{label}, {self.words['maximum']}", maximum, "number"))
        return join_markup([minus, current_input, limit, plus])

    def outline(self, path: str) -> Markup:
        return element("svg", "outline", element("path", d=path), viewBox="0 0 100 100", aria_hidden="true")

    def lines(self, label: str, count: int) -> Markup:
        self.stylesheet.record_text("body", _TYPEABLE_LETTERS)
        height = self.stylesheet.class_for(f"--lines: {min(max(count, 2), 6)}")
        return element("textarea", f"lines {height}", aria_label=label, dir="auto") if count else NOTHING


def _nudge_button(label: str, sign: str, change: int) -> Markup:
    name = f"{label} {sign}1"
    return element("button", "nudge as-number", sign, type="button", data_by=change, aria_label=name, hidden="")
