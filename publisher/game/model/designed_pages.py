"""The keys for a sheet that its author has designed: a background for each page, and the values written on it."""

from typing import Annotated, Literal

from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Part
from publisher.game.picture_name import PictureName
from publisher.game.yaml.nodes import Scalar
from publisher.media.assets import Background

Millimetres = Annotated[float, Between(0, 2000)]


class PageValue(Part, frozen=True, kw_only=True):
    """A value is a text, a tick or a picture. It goes `at` a place on the background, or in a `field` of its form."""

    for_each: Loop | None = None
    """Each item goes in a place of its own, in reading order. In a single box, each gets a line."""
    label: TextTemplate | None = None
    """Screen readers, form fields and messages call the value by this. It is not printed, and is needed with `at`."""
    text: TextTemplate | None = None
    """This is written in the place. With no `text`, `ticked` or `picture`, the place is room to type."""
    edits: Formula | None = None
    """Typing over the text in a fillable PDF sets this choice. The default is the one that `text` prints."""
    ticked: Formula | None = None
    """A cross is drawn if this is true. With several places and no `for_each`, it says how many get one."""
    picture: PictureName | None = None
    """This picture goes in the place."""
    at: tuple[Millimetres, ...] = ()
    """This gives the box's left, top, width and height, in millimetres from the background's top left corner."""
    across: Annotated[int, Between(1, 50)] = 1
    """The box is cut into this many places across."""
    down: Annotated[int, Between(1, 50)] = 1
    """The box is cut into this many places down."""
    gap: Millimetres = 0
    """The places are this many millimetres apart."""
    field: tuple[Scalar, ...] = ()
    """Instead of `at`, this names a field of the background's form, or several fields as the value's places."""
    takes: Formula | None = None
    """An item fills this many places, and at least one."""
    size: Annotated[float, Between(4, 200)] | None = None
    """The type is this many points, unless it must shrink. The default goes by the `style`."""
    smallest: Annotated[float, Between(4, 200)] = 7
    """To fit, the type may shrink to this many points."""
    style: Literal["plain", "strong", "big", "name"] = "plain"
    """The type has this look. `big` is for a number, and is centred."""
    align: Literal["left", "centre", "center", "right"] | None = None
    """The value stands here in its box. `left` is the side that lines start on. The default is a field's own, or else
    `left`."""


class DesignedPage(Part, frozen=True, kw_only=True):
    """A page of your own is a picture or a page of a PDF, with values on it."""

    background: Background
    """This names the file, such as `sheet.svg` or `sheet.pdf#page=2`."""
    description: TextTemplate | None = None
    """A screen reader says this for the background."""
    width: Annotated[float, Between(20, 2000)] | None = None
    """The page is this many millimetres wide. By default an SVG or a PDF keeps its own size, and pixels are as large as
    fits the game's paper."""
    values: tuple[PageValue, ...] = ()
    """These are written on the page."""
    foot: tuple[Millimetres, ...] = ()
    """The seed and the event go in this box, which is given like `at`. By default they go under the background, or 5 mm
    from the edge."""
