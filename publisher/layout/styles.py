"""Turns a theme's styles into the fonts, sizes and colours that layout sets text in."""

from copy import copy

from msgspec import Struct, structs

from publisher.game import model
from publisher.layout.contrast import ink_on, is_dark, shows_on
from publisher.layout.frame import BLACK, WHITE, Colour, to_grey
from publisher.media.rgb import blend
from publisher.text.shaper import FontSpec

MIN_TYPE_SIZE = 7.0  # points
RULE_GREY: Colour = (0.6, 0.6, 0.6)
_BLACK_ACCENT: Colour = (0.0001, 0.0001, 0.0001)  # prints as black, yet a page style can tell it from the text
# The fill of these roles is behind their text.
FILLED_ROLES = (
    "part",
    "chapter",
    "section",
    "subsection",
    "minor",
    "table_head",
    "folio",
    "running_foot",
    "contents_chapter",
)
_COLOURS: dict[str, Colour] = {
    "text": BLACK,
    "none": BLACK,
    "soft": (0.28, 0.28, 0.28),
    "tint": (0.93, 0.93, 0.93),
    "paper": WHITE,
}
_SMALL_CAPITALS_SCALE = 1.25  # by which lower case must be larger, to stand in for small capitals
_TINT_SHARE = 0.14  # of the text's colour in a tint of a fill


class TextStyle(Struct, frozen=True, cache_hash=True, gc=False):
    font_spec: FontSpec
    size: float
    leading: float  # from one baseline to the next
    colour: Colour = BLACK

    def resized(self, size: float) -> "TextStyle":
        return TextStyle(self.font_spec, size, self.leading * size / self.size, self.colour)

    def shrunk(self, text_width: float, room: float, min_size: float = MIN_TYPE_SIZE) -> "TextStyle":
        """Returns the style at the size, in tenths of a point, at which text that is this wide fits the room."""
        return self.resized(max(min_size, int(self.size * room / text_width * 10) / 10)) if text_width else self

    def with_leading(self, leading: float) -> "TextStyle":
        return TextStyle(self.font_spec, self.size, leading, self.colour)

    def readable_on(self, fill: Colour | None) -> "TextStyle":
        """Returns the style in white or black if its own colour would be lost against a fill."""
        return self if fill is None else structs.replace(self, colour=ink_on(fill, self.colour))

    def with_font(self, **changes: object) -> "TextStyle":
        return TextStyle(structs.replace(self.font_spec, **changes), self.size, self.leading, self.colour)


def parse_hex(colour: str) -> Colour:
    red, green, blue = (round(int(colour[start : start + 2], 16) / 255, 3) for start in (1, 3, 5))
    return red, green, blue


class Styles:
    """These are a theme's styles by role. `is_grey` greys every colour."""

    def __init__(self, theme: model.Theme, is_grey: bool = False) -> None:
        self.theme, self.is_grey, self._is_for_book = theme, is_grey, False
        self._styles, self._inks = theme.styles, _COLOURS
        self._own_colours = theme.own_colours
        self._is_on_a_fill = False  # which the theme's colours were not chosen for
        self.accent = self.colour(theme.accent)
        if self.accent == BLACK and any(page.accent for page in theme.pages.values()):
            self.accent = _BLACK_ACCENT
        self._body_font, self._uses_table_font = "body", False
        self._text_styles: dict[tuple[str, float, float], TextStyle] = {}

    def __getitem__(self, role: model.Role) -> model.Style:
        return self._styles.get(role) or model.Style(place=self.theme.place)

    def box(self, role: model.Role, name: str) -> model.Style:
        """Returns the style of the theme's own box of this name, or else that of the box's role."""
        return self.theme.boxes.get(name) or self[role]

    def for_book(self, is_narrow: bool) -> "Styles":
        """Returns these styles for a book's text, in the theme's narrower faces if `is_narrow`.

        Only a book has the theme's leading, since a sheet chooses its own to fit.
        """
        other = copy(self)
        other._is_for_book, other._text_styles = True, {}
        other._body_font = "narrow" if is_narrow and self.theme.fonts.narrow else "body"
        other._uses_table_font = is_narrow and self.theme.fonts.table is not None
        return other

    def for_tables(self) -> "Styles":
        """Returns these styles for a book's tables, which have the theme's `table` face in narrow columns.

        Heads in small capitals then give way to its bold, which is both narrower and easier to read at that size.
        """
        if not self._uses_table_font:
            return self
        head = self["table_head"]
        if head.capitals == "small":
            size = head.size * _SMALL_CAPITALS_SCALE
            head = structs.replace(head, font="body", bold=True, capitals="none", tracking=0, size=size)
        other = self.with_style("table_head", head)
        other._body_font = "table"
        return other

    def with_style(self, role: model.Role, style: model.Style) -> "Styles":
        """Returns these styles with one role's replaced."""
        other = copy(self)
        other._styles, other._text_styles = self._styles | {role: style}, {}
        return other

    def on_fill(self, paper: Colour, text_colour: str | None = None) -> "Styles":
        """Returns the styles for what stands on a fill, which are these unless the text needs another colour there.

        Unless its colour is given, the text is white or black. Any ink that would not show takes the text's colour.
        """
        if not text_colour and shows_on(self.colour("text"), paper) and not self._is_on_a_fill:
            return self
        text = self.colour(text_colour) if text_colour else ink_on(paper)
        other = copy(self)
        other._inks = dict.fromkeys(("text", "none", "soft", self["body"].colour), text)
        other._inks |= {"paper": paper, "tint": blend(paper, text, _TINT_SHARE)}
        other._is_on_a_fill, other._text_styles = True, {}
        other.accent = other._legible(self.accent, paper)
        return other

    def colour(self, name: str) -> Colour:
        own_name = self._own_colours.get(name, name)
        colour = self.accent if name == "accent" else self._inks.get(name) or parse_hex(own_name)
        return to_grey(colour) if self.is_grey else colour

    def ink_name_on(self, ink: str, fill: str) -> str:
        """Returns the name of an ink, or `paper` or `text` if it could not be read on a fill."""
        if fill == "none" or shows_on(self.colour(ink), self.colour(fill)):
            return ink
        return "paper" if is_dark(self.colour(fill)) else "text"

    def _legible(self, colour: Colour, background: Colour) -> Colour:
        """Returns a colour, or the text's if that one would be lost on the fill that these styles are for."""
        is_lost = self._is_on_a_fill and not shows_on(colour, background)
        return self.colour("text") if is_lost else colour

    @property
    def has_colour(self) -> bool:
        inks = [
            ink
            for style in (*self.theme.styles.values(), *self.theme.boxes.values())
            for ink in (style.colour, style.fill, style.rule_colour, style.title_fill, style.text_colour or "")
        ]
        pages = self.theme.pages.values()
        inks += [ink or "" for page in pages for ink in (page.paper, page.text, page.accent, page.tint, page.rules)]
        colours = [self._own_colours.get(ink, ink) for ink in ("accent", *inks)]
        return any(len(set(parse_hex(colour))) > 1 for colour in colours if colour.startswith("#"))

    def fill(self, role: model.Role) -> Colour | None:
        """Returns the colour behind a role. Within a fill, one that would hide the text gives way to a tint."""
        if self[role].fill == "none":
            return None
        hides_text = self._is_on_a_fill and not shows_on(self.colour("text"), self.colour(self[role].fill))
        return self.colour("tint" if hides_text else self[role].fill)

    def rule_colour(self, role: model.Role) -> Colour:
        return self._legible(self.colour(self[role].rule_colour), self.colour("paper"))

    def leading(self, role: model.Role, usual: float) -> float:
        """Returns a role's leading as a multiple of its type size, which is `usual` unless the theme gives one."""
        return (self._is_for_book and self[role].leading) or usual

    def padding(self, role: model.Role, size: float, usual: float) -> float:
        """Returns a role's padding in points for type of this size. It is `usual` ems unless the theme gives one."""
        ems = self[role].padding
        return size * (usual if ems is None else ems)

    def text(self, role: model.Role, size: float, spacing: float = 1.2) -> TextStyle:
        """Returns a role's text style. The role scales `size`, and `spacing` is its usual leading in ems."""
        if (key := (role, size, spacing)) not in self._text_styles:
            style = self[role]
            font = self._body_font if style.font == "body" else style.font
            font_spec = FontSpec(font, style.bold, style.italic, style.capitals, style.figures, style.tracking)
            size = max(size * style.size, MIN_TYPE_SIZE)
            colour = self._legible(self.colour(style.colour), self.fill(role) or self.colour("paper"))
            fill, leading = self.fill(role) if role in FILLED_ROLES else None, size * self.leading(role, spacing)
            self._text_styles[key] = TextStyle(font_spec, size, leading, colour).readable_on(fill)
        return self._text_styles[key]

    def label(self, size: float = MIN_TYPE_SIZE) -> TextStyle:
        return self.text("label", size, 1.25)
