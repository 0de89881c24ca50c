"""decks.yaml."""

from typing import Annotated

from publisher import limits
from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model
from publisher.game.model.sheet import Panel
from publisher.game.picture_name import PictureName
from publisher.game.yaml.nodes import Scalar


class CardSide(Model, frozen=True, kw_only=True):
    """One side of a card, from the top down. The picture takes the room that the rest leaves."""

    over: TextTemplate | None = None
    """Small words over the name."""
    name: TextTemplate | None = None
    """Its heading. With no panels, the heading and the picture stand in the middle of the card."""
    under: TextTemplate | None = None
    """Words under the name."""
    picture: tuple[PictureName, ...] = ()
    """The first of these files that exists. A formula that gives nothing means no picture."""
    description: TextTemplate | None = None
    """What the picture shows, for screen readers. Default: the name."""
    panels: tuple[Panel, ...] = ()
    """The same as a sheet's. Those whose widths add up to 100 share a row."""
    foot: TextTemplate | None = None
    """Small print."""
    frame: bool = True
    """Draws the theme's frame round it."""


class Deck(Model, frozen=True, kw_only=True):
    """A card or a tile for each row of a table, or for each thing that a generator rolls."""

    for_each: Loop | None = None
    """What there is a card for, and what the faces call it. A deck needs this or `roll`."""
    roll: Scalar | None = None
    """Instead of `for_each`: a generator, with a card for each thing that it rolls."""
    count: Annotated[int, Between(1, limits.COUNT)] = 9
    """How many things `roll` makes, unless `--count` says."""
    own: Formula | None = None
    """The list of these things that a character has, for `--cards`."""
    when: Formula | None = None
    """Only the cards for which this is true."""
    title: TextTemplate | None = None
    """Its bookmark in the PDF. Default: the deck's name."""
    size: TextTemplate | None = None
    """`poker` (the default), `bridge`, `tarot`, `square`, `mini`, `index`, or such as `50x25mm` or `2x2in`."""
    copies: Formula | None = None
    """How many of each card, if not one. 0 leaves it out, and an empty cell is one."""
    front: CardSide
    """The face of each card."""
    back: CardSide | None = None
    """Its other side."""
