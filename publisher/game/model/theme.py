"""Fonts, sizes and styles."""

from typing import Annotated, Literal, TypeAlias

from publisher.game.model.base import Between, Colour, Ink, Model
from publisher.media.assets import FontFile


class FontFamily(Model, frozen=True, kw_only=True):
    """One typeface. It may be just the name of its regular file. Styles that are not named are looked for."""

    regular: FontFile
    """The upright style. Naming it replaces the whole of an inherited family."""
    bold: FontFile | None = None
    """The bold style."""
    italic: FontFile | None = None
    """The italic style."""
    bold_italic: FontFile | None = None
    """The bold italic style."""


class Fonts(Model, frozen=True, kw_only=True):
    """The typefaces that styles choose from."""

    body: FontFamily
    """For prose."""
    display: FontFamily
    """For titles."""
    label: FontFamily
    """For labels and small capitals."""
    number: FontFamily
    """For large numbers."""
    code: FontFamily
    """For lines as typed."""
    narrow: FontFamily | None = None
    """Stands in for `body` in columns under 70 mm. Naming a `body` drops it."""
    fallback: tuple[FontFile, ...] = ()
    """Files for letters that the others lack, in order."""


Points: TypeAlias = Annotated[float, Between(7, 18)]


class Sizes(Model, frozen=True, kw_only=True):
    """Sizes of type. On a page under 176 mm wide, the book's are up to a point less."""

    smallest: Points
    """The least that the book's type may be, to meet a page budget, in points."""
    normal: Points
    """The book's type, in points."""
    largest: Points
    """The most that it may be, in points."""
    sheet: Annotated[float, Between(8, 12)]
    """A sheet's type, in points."""
    title: Annotated[float, Between(1, 8)]
    """The book's title, as a multiple of the body size."""
    chapter: Annotated[float, Between(1, 5)]
    """A chapter's heading, as a multiple of the body size."""
    section: Annotated[float, Between(1, 3)]
    """A section's heading, as a multiple of the body size."""


Role: TypeAlias = Literal[
    "body", "title", "subtitle", "part", "chapter", "section", "subsection", "minor", "bullet", "aside", "statblock",
    "verbatim", "footnote", "example", "rule", "panel", "steps", "table", "cover",
    "table_title", "table_head", "cell", "note", "number", "label", "hint", "running_foot", "folio",
    "name", "over_name", "seal", "panel_title", "introduction", "foot",
]  # fmt: skip


_TEXT, _ACCENT, _NONE = Ink("text"), Ink("accent"), Ink("none")


class Style(Model, frozen=True, kw_only=True):
    """How one kind of text looks, and what is drawn with it. A default holds where no theme says otherwise."""

    font: Literal["body", "display", "label", "number", "code"] = "body"
    """Which of the theme's `fonts`."""
    size: Annotated[float, Between(0.5, 2)] = 1
    """A multiple of the role's usual size. It never takes type below 7 points."""
    colour: Ink = _TEXT
    """Of the letters."""
    bold: bool = False
    """Sets it in bold."""
    italic: bool = False
    """Sets it in italics, with any emphasis upright."""
    capitals: Literal["none", "small", "all"] = "none"
    """A font with no small capitals gives full ones. Text copies out as typed."""
    figures: Literal["proportional", "tabular"] = "proportional"
    """`tabular` gives digits of one width, if the font has both kinds."""
    tracking: Annotated[float, Between(0, 0.3)] = 0
    """Ems added between letters, in Latin, Greek and Cyrillic only. It turns ligatures off."""
    align: Literal["left", "centre"] = "left"
    """For headings, boxes, `title`, `cover` and `introduction`."""
    rule: Literal["none", "over", "under", "beside", "both"] = "none"
    """For headings and boxes' titles. In `cell`: `under` rows, `beside` columns, or `both` for a grid."""
    rule_weight: Annotated[float, Between(0, 6)] = 0
    """Of the rule or frame, in points. Also for `panel_title`, `table_head` and `running_foot`."""
    rule_colour: Ink = _ACCENT
    """Of that rule or frame."""
    fill: Ink = _NONE
    """The ground of headings, boxes, `cover`, `table_head` and `seal`. In `cell`, the book's stripes."""
    frame: Literal["none", "rules", "box", "double", "bar"] = "none"
    """For boxes, `table` and `cover`. `rules` go above and below, and a `bar` at the side."""
    ornament: Literal["none", "dice", "diamonds", "hexagon", "circle", "square"] = "none"
    """Any for `cover` and `steps`; `dice` for `title`; `diamonds` for `folio`, headings; `hexagon` for `seal`."""


class Theme(Model, frozen=True, kw_only=True):
    """Fonts, sizes, and a style for each role. The defaults are those of `plain`."""

    extends: str = ""
    """The theme that this one differs from."""
    fonts: Fonts
    """Its typefaces."""
    sizes: Sizes
    """Its sizes of type."""
    accent: Colour
    """The colour of headings and rules."""
    columns: Annotated[int, Between(1, 3)]
    """In the book, on any paper that leaves each 44 mm."""
    margin: Annotated[float, Between(10, 30)]
    """In millimetres. A page under 176 mm wide has 10.3."""
    binding: Annotated[float, Between(0, 20)]
    """Millimetres more for the inner margin of facing pages."""
    facing: bool
    """Whether pages are left and right, with their numbers at the outer corner."""
    justify: bool
    """Whether prose has an even right edge, in columns of 20 ems or more."""
    paragraphs: Literal["indent", "space"]
    """What parts them: an indent, or a line's space."""
    tables: Literal["natural", "full"]
    """No wider than they need, or as wide as the column."""
    ornament: Literal["dice", "bars", "plain"]
    """A ready-made set of styles, which your own `styles` go over."""
    corners: Literal["cut", "round", "square"]
    """The shape of frames' corners."""
    wide_chapters: bool
    """Whether chapter titles span the columns."""
    styles: dict[Role, Style]
    """How each kind of text looks, by its role."""
