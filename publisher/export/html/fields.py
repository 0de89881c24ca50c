"""Where a sheet is marked: drawn for a pencil, or as controls for a finger. A `label` says what each is for."""

from markupsafe import Markup

from publisher.export.html.inline import InlineWriter
from publisher.export.html.markup import NOTHING, element, together
from publisher.game.model import Role
from publisher.richtext.inline import plain, walk
from publisher.richtext.tree import Inline, ParagraphStart, Styled

_FIGURES = "0123456789+-−/"
_TYPED = "".join(map(chr, range(32, 127))) + "‘’“”–—…"


class DrawnFields:
    def __init__(self, text: InlineWriter) -> None:
        self.text, self.look, self.words = text, text.look, text.look.conventions.words

    def tick(self, label: str, is_ticked: bool = False) -> Markup:
        return element("span", "tick filled" if is_ticked else "tick")

    def ticks(self, label: str, count: int, ticked: int = 0) -> Markup:
        boxes = [self.tick(self.numbered(label, at), at < ticked) for at in range(count)]
        return element("span", "ticks", *boxes) if count else NOTHING

    def numbered(self, label: str, at: int) -> str:
        return f"{label}, {self.words['tick_box']} {at + 1}"

    def value(self, label: str, text: Inline, role: Role, is_free: bool = True) -> Markup:
        """A player may change it, if it `is_free`."""
        return self.text.styled("span", role, text)

    def current(self, label: str, most: Inline) -> Markup:
        """What is left of `most`, which comes with it."""
        return self.value(label, most, "number")

    def outline(self, path: str) -> Markup:
        """Round a value. In a book every card is a box."""
        return NOTHING

    def lines(self, label: str, count: int) -> Markup:
        return together([element("p", "line")] * count)


class LiveFields(DrawnFields):
    """The page's script keeps each by its label, and lets what has `data-field` be typed in."""

    def tick(self, label: str, is_ticked: bool = False) -> Markup:
        return element("input", "tick", type="checkbox", aria_label=label, checked="" if is_ticked else None)

    def value(self, label: str, text: Inline, role: Role, is_free: bool = True) -> Markup:
        if not is_free or not all(isinstance(part, str | Styled | ParagraphStart) for part in walk(text)):
            return super().value(label, text, role)
        self.look.note(role, _FIGURES if role == "number" else _TYPED)
        return element("span", f"as-{role} field", self.text.write(text, role), data_field=label, dir="auto")

    def current(self, label: str, most: Inline) -> Markup:
        self.look.note("number", _FIGURES)
        less, more = (
            element(
                "button", "nudge as-number", sign, type="button", data_by=by, aria_label=f"{label} {sign}1", hidden=""
            )
            for sign, by in (("−", -1), ("+", 1))
        )
        now = element(
            "input",
            "now as-number",
            type="text",
            inputmode="numeric",
            dir="ltr",
            placeholder=plain(most),
            aria_label=f"{label}, {self.words['current']}",
        )
        limit = element("span", "most", "/", self.value(f"{label}, {self.words['maximum']}", most, "number"))
        return together([less, now, limit, more])

    def outline(self, path: str) -> Markup:
        return element("svg", "outline", element("path", d=path), viewBox="0 0 100 100", aria_hidden="true")

    def lines(self, label: str, count: int) -> Markup:
        self.look.note("body", _TYPED)
        height = self.look.class_for(f"--lines: {min(max(count, 2), 6)}")
        return element("textarea", f"lines {height}", aria_label=label, dir="auto") if count else NOTHING
