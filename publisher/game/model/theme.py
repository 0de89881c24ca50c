"""The keys of a theme: its fonts, its sizes of type, and a style for each kind of text."""

from typing import Annotated, Literal, TypeAlias, get_args

from publisher.game.model.base import Between, Colour, Ink, Model
from publisher.game.model.page_styles import PageStyle
from publisher.media.assets import FontFile, Picture


class FontFamily(Model, frozen=True, kw_only=True):
    """A family is one typeface. It may be just the name of its regular file. Styles that are not named are looked
    for."""

    regular: FontFile
    """This file has the upright style. Naming it replaces the whole of an inherited family."""
    bold: FontFile | None = None
    """This file has the bold style."""
    italic: FontFile | None = None
    """This file has the italic style."""
    bold_italic: FontFile | None = None
    """This file has the bold italic style."""


class Fonts(Model, frozen=True, kw_only=True):
    """Styles choose from these typefaces."""

    body: FontFamily
    """Prose is set in this."""
    display: FontFamily
    """Titles are set in this."""
    label: FontFamily
    """Labels and small capitals are set in this."""
    number: FontFamily
    """Large numbers are set in this."""
    code: FontFamily
    """Code is set in this."""
    narrow: FontFamily | None = None
    """This stands in for `body` in columns under 70 mm wide. Naming a `body` drops an inherited one."""
    table: FontFamily | None = None
    """Where columns are under 70 mm wide, this stands in for `body` in tables, and its bold for heads in small
    capitals. Naming a `body` or a `narrow` drops an inherited one."""
    fallback: tuple[FontFile, ...] = ()
    """These files are tried in order for letters that the other fonts lack."""


Points: TypeAlias = Annotated[float, Between(7, 18)]


class Sizes(Model, frozen=True, kw_only=True):
    """These are the sizes of type. On a page under 176 mm wide, the book's are up to a point less."""

    smallest: Points
    """To meet a page budget, the book's type may shrink to this many points."""
    normal: Points
    """The book's type is this many points."""
    largest: Points
    """The book's type may grow to this many points."""
    sheet: Annotated[float, Between(8, 12)]
    """A sheet's type is this many points."""
    title: Annotated[float, Between(1, 8)]
    """The book's title is this many times the body size."""
    chapter: Annotated[float, Between(1, 5)]
    """A chapter's heading is this many times the body size."""
    section: Annotated[float, Between(1, 3)]
    """A section's heading is this many times the body size."""


Margin: TypeAlias = Annotated[float, Between(10, 45)]


class Margins(Model, frozen=True, kw_only=True):
    """These margins of a book's page are in millimetres."""

    top: Margin | None = None
    """The default is the theme's `margin`."""
    bottom: Margin | None = None
    """This is under the running foot. The default is 11.5, or `margin` if that is less."""
    inner: Margin | None = None
    """The theme's `binding` is added to this. The default is its `margin`."""
    outer: Margin | None = None
    """The default is the theme's `margin`."""


class Openers(Model, frozen=True, kw_only=True):
    """In a book whose chapters each start a page, the heading of a part or a chapter is enlarged into an opener."""

    size: Annotated[float, Between(1, 3)]
    """The title is this many times its usual size, or less on a narrow page."""
    depth: Annotated[float, Between(0, 0.4)]
    """The opener takes at least this share of the page's height, or less on a narrow page, and its title stands at
    the foot of that."""
    number: Literal["over", "beside", "spelt"]
    """A large numeral stands `over` the title or `beside` it, or a small line over it says “Chapter Three”."""
    bleed: bool
    """The heading's `fill` runs off the top and the sides of the page."""


class ContentsDesign(Model, frozen=True, kw_only=True):
    """This says how a list of contents joins each title to its page. Its type is that of the `contents` roles."""

    numbers: Literal["beside", "end"]
    """The page's number stands close `beside` the title, or at the `end` of the line."""
    leader: Literal["dots", "line", "none"]
    """This leads from a title to a number at the end of the line, in the `rule_colour` of `contents`."""


Role: TypeAlias = Literal[
    "body", "title", "subtitle", "part", "chapter", "section", "subsection", "minor", "bullet", "aside", "statblock",
    "verbatim", "footnote", "example", "rule", "panel", "steps", "read-aloud", "secret", "handout",
    "table", "picture", "cover",
    "table_title", "table_head", "cell", "note", "number", "label", "hint", "running_foot", "folio",
    "chapter_number", "chapter_label", "tab", "contents", "contents_chapter", "contents_number",
    "name", "over_name", "seal", "panel_title", "introduction", "foot",
]  # fmt: skip
BoxRole: TypeAlias = Literal[
    "aside", "statblock", "example", "rule", "panel", "steps", "read-aloud", "secret", "handout"
]
BOX_ROLES: tuple[BoxRole, ...] = get_args(BoxRole)


_TEXT, _ACCENT, _NONE = Ink("text"), Ink("accent"), Ink("none")
_PALE_SHARE = 0.1  # of the accent, in white


class Style(Model, frozen=True, kw_only=True):
    """A style says how one kind of text looks, and what is drawn with it. A default holds where no theme says
    otherwise."""

    font: Literal["body", "display", "label", "number", "code"] = "body"
    """The text is set in this one of the theme's `fonts`."""
    size: Annotated[float, Between(0.5, 2)] = 1
    """The role's usual size is multiplied by this, but never to below 7 points."""
    colour: Ink = _TEXT
    """The letters have this colour."""
    bold: bool = False
    """The text is set in bold."""
    italic: bool = False
    """The text is set in italics, with any emphasis upright."""
    capitals: Literal["none", "small", "all"] = "none"
    """The text is set in small or full capitals, and still copies out as typed. A font with no small capitals gives
    full ones."""
    figures: Literal["proportional", "tabular"] = "proportional"
    """`tabular` gives digits of one width, if the font has both kinds."""
    tracking: Annotated[float, Between(0, 0.3)] = 0
    """This many ems are added between letters, in Latin, Greek and Cyrillic only. It turns ligatures off."""
    leading: Annotated[float, Between(0.8, 2.5)] | None = None
    """In the book, lines are this many times their type's size apart. If it is not given, it is chosen to suit."""
    space_before: Annotated[float, Between(0, 12)] = 0
    """In the book, this many lines of space go above. Between two blocks, only the larger of their spaces is used."""
    space_after: Annotated[float, Between(0, 12)] = 0
    """In the book, this many lines of space go below."""
    padding: Annotated[float, Between(0, 3)] | None = None
    """This many ems go round the text of boxes and of headings with a `fill`, and over and under that of a book's
    `cell` and `table_head`. In `bullet`, they go between a list's items. If it is not given, it is chosen to suit."""
    align: Literal["left", "centre"] = "left"
    """This aligns headings, boxes, `title`, `cover`, `introduction`, `folio`, and a `running_foot` at the head."""
    rule: Literal["none", "over", "under", "beside", "both"] = "none"
    """Headings and boxes' titles get a rule here. In `cell`, rules go `under` rows or `beside` columns, and `both`
    makes a grid. `contents` and `contents_chapter` can have one `over` or `under`."""
    rule_weight: Annotated[float, Between(0, 6)] = 0
    """The rule or the frame is this many points thick. It also holds for `panel_title`, `table_head` and
    `running_foot`."""
    rule_colour: Ink = _ACCENT
    """The rule or the frame has this colour."""
    fill: Ink = _NONE
    """This colour goes behind headings, boxes, `cover`, `table_head`, `seal`, `folio`, `running_foot` and
    `contents_chapter`. In `cell`, it colours the book's stripes, and in `tab`, a tab at the page's edge."""
    title_fill: Ink = _NONE
    """A box's title stands on a band of this colour. On a dark one, a dark title turns white."""
    text_colour: Ink | None = None
    """The text in a box has this colour, where `colour` is its title's. If it is not given, a dark `fill` gets white
    text."""
    text_italic: bool = False
    """The text in a box is set in italics, where `italic` is for its title."""
    frame: Literal["none", "rules", "top", "box", "double", "dashed", "bar"] = "none"
    """Boxes, `table` and `cover` get this frame. `rules` go above and below, and a `bar` goes at the side. `top`, which
    is one rule above, and `dashed` are for boxes."""
    ornament: Literal["none", "dice", "diamonds", "hexagon", "circle", "square"] = "none"
    """`cover` and `steps` can have any ornament. `title` can have `dice`, headings `diamonds`, and `seal` a
    `hexagon`. A `folio` can have `diamonds`, or with a `fill` any shape."""


class CoverDesign(Model, frozen=True, kw_only=True):
    """A design says what is drawn on the covers and where the title stands. Its SVGs take the cover's colours: black
    becomes the title's, and white the background's."""

    design: Literal["stark", "engraved", "zine", "poster"]
    """This names a ready-made design, which the other keys and `styles.cover` go over."""
    art: tuple[Picture, ...] = ()
    """A book with no `cover` of its own gets one of these pictures, chosen by its title."""
    pick: Annotated[int, Between(1, 99)] | None = None
    """The picture with this number is used, whatever the title."""
    art_fit: Literal["whole", "crop", "bleed"] = "whole"
    """The design's pictures are `whole`, or fill their room up to the margins (`crop`) or the paper's edges."""
    motif: Picture | None = None
    """This picture heads the back and the title page. If it is not `whole`, it also goes behind a `framed` picture."""
    border: Picture | None = None
    """This picture is cut into three by three tiles, which make the corners and the sides of a border."""
    second_colour: Ink = _ACCENT
    """Pure red in the design's pictures becomes this colour."""
    third_colour: Ink = _ACCENT
    """Pure blue in the design's pictures becomes this colour."""
    title_at: Literal["top", "bottom"] = "top"
    """The title stands here, and the art has the rest of the page."""
    title_lines: Literal["even", "stacked"] = "even"
    """`even` lines are of one size, and each `stacked` one is as large as fills the width."""
    title_size: Annotated[float, Between(1, 20)] = 8
    """The type of `even` lines is at most this many fortieths of the page's width."""
    title_height: Annotated[float, Between(0.1, 0.7)] = 0.35
    """The title takes at most this share of the height."""
    bars: bool = False
    """The words are reversed out of bars."""


class Box(Style, frozen=True, kw_only=True):
    """This is a kind of box of your own. It has a style's keys, and takes those that it lacks from another box."""

    like: BoxRole = "aside"
    """The box looks and behaves like this one, which may also be an earlier one of your own."""


class Theme(Model, frozen=True, kw_only=True):
    """A theme has fonts, sizes, and a style for each role. The defaults are those of `plain`."""

    extends: str = ""
    """The theme changes this other one."""
    fonts: Fonts
    """The theme has these typefaces."""
    sizes: Sizes
    """The theme has these sizes of type."""
    accent: Colour
    """Headings and rules have this colour."""
    second: Colour | None = None
    """This is a second colour, which styles call `second`. The default is the `accent`."""
    columns: Annotated[int, Between(1, 3)]
    """The book has this many columns, on any paper that leaves 44 mm for each."""
    margin: Annotated[float, Between(10, 30)]
    """The margin is this many millimetres. On a page under 176 mm wide, it is 10.3."""
    margins: Margins | None = None
    """In the book these stand in for `margin`, on any paper. Naming a `margin` drops inherited ones."""
    large_page_margins: Margins | None = None
    """These do the same on a page of 176 mm or wider, if there are no `margins`."""
    binding: Annotated[float, Between(0, 20)]
    """The inner margin of facing pages is wider by this many millimetres."""
    facing: bool
    """Pages are left and right, with their numbers at the outer corner."""
    running_titles: Literal["foot", "head", "side"]
    """The titles of the book and the chapter stand here. At the `side` they run down the outer margin, under the page's
    number; but if that margin is under 17 mm, they go to the foot."""
    openers: Openers
    """This says how a chapter opens in a long book."""
    contents: ContentsDesign
    """This says how the contents are listed."""
    justify: bool
    """Prose has an even right edge, in columns of 20 ems or more."""
    paragraphs: Literal["indent", "space"]
    """Paragraphs are parted by an indent, or by a line's space."""
    tables: Literal["natural", "full"]
    """A `natural` table is no wider than it needs to be, and a `full` one is as wide as the column."""
    ornament: Literal["dice", "bars", "plain"]
    """This names a ready-made set of styles, which your own `styles` go over."""
    corners: Literal["cut", "round", "square"]
    """The corners of frames have this shape."""
    wide_chapters: bool
    """Chapter titles span the columns."""
    pages: dict[str, PageStyle]
    """These are the page styles, by name."""
    cover: CoverDesign
    """The covers have this design."""
    styles: dict[Role, Style]
    """This says how each kind of text looks, by its role."""
    boxes: dict[str, Box]
    """These are [kinds of box of your own](themes.md#boxes-of-your-own), by name."""

    def box_role(self, name: str) -> BoxRole:
        """Returns the role that a kind of box behaves as. A kind that the theme lacks is an aside."""
        if name in self.boxes:
            return self.boxes[name].like
        return name if name in BOX_ROLES else "aside"

    @property
    def own_colours(self) -> dict[str, str]:
        """Returns the inks that differ from theme to theme, as `#rrggbb`. `pale` is a light tint of the accent."""
        pale = bytes(round(255 - (255 - part) * _PALE_SHARE) for part in bytes.fromhex(self.accent[1:]))
        return {"accent": self.accent, "second": self.second or self.accent, "pale": f"#{pale.hex()}"}
