"""The pages of a sheet that its author has drawn."""

from typing import Annotated, Literal

from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Part
from publisher.game.picture_name import PictureName
from publisher.game.yaml.nodes import Scalar
from publisher.media.assets import Background

Millimetres = Annotated[float, Between(0, 2000)]


class PageValue(Part, frozen=True, kw_only=True):
    """A text, a tick or a picture, `at` a place on the background or in a `field` of its form."""

    for_each: Loop | None = None
    """One item in each place, in reading order. In a single box, a line for each."""
    label: TextTemplate | None = None
    """Its name for screen readers, form fields and messages. It is not printed. Needed with `at`."""
    text: TextTemplate | None = None
    """What is written. With no `text`, `ticked` or `picture`, it is room to type."""
    edits: Formula | None = None
    """The choice that is set by typing over the text in a filled-in PDF. Default: the one that `text` prints."""
    ticked: Formula | None = None
    """Whether a cross is drawn; or with several places and no `for_each`, in how many."""
    picture: PictureName | None = None
    """A picture to put there."""
    at: tuple[Millimetres, ...] = ()
    """Its box: left, top, width and height, in millimetres from the background's top left corner."""
    across: Annotated[int, Between(1, 50)] = 1
    """Cuts that box into so many places across."""
    down: Annotated[int, Between(1, 50)] = 1
    """Cuts it into so many places down."""
    gap: Millimetres = 0
    """Millimetres between those places."""
    field: tuple[Scalar, ...] = ()
    """Instead of `at`: the name of a field of the background's form, or several as its places."""
    takes: Formula | None = None
    """How many places an item fills, at least one."""
    size: Annotated[float, Between(4, 200)] | None = None
    """Where the type starts, in points. Default: by its `style`."""
    smallest: Annotated[float, Between(4, 200)] = 7
    """How far the type may shrink to fit, in points."""
    style: Literal["plain", "strong", "big", "name"] = "plain"
    """The look of its type. `big` is for a number, and is centred."""
    align: Literal["left", "centre", "center", "right"] | None = None
    """Where it stands in its box. `left` is the side that lines start on. Default: a field's own, or `left`."""


class DesignedPage(Part, frozen=True, kw_only=True):
    """A picture or a page of a PDF, with values on it."""

    background: Background
    """Its file, such as `sheet.svg` or `sheet.pdf#page=2`."""
    description: TextTemplate | None = None
    """What the background shows, for screen readers."""
    width: Annotated[float, Between(20, 2000)] | None = None
    """In millimetres. Default: an SVG's or a PDF's own; pixels are as large as fits the game's paper."""
    values: tuple[PageValue, ...] = ()
    """What is written on it."""
    foot: tuple[Millimetres, ...] = ()
    """A box, like `at`, for the seed and the event. Default: under the background, or 5 mm from the edge."""
