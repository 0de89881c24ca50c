"""The keys of decks.yaml: each deck of cards, and the two sides of its cards."""

from typing import Annotated

from publisher import limits
from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model
from publisher.game.model.sheet import Panel
from publisher.game.picture_name import PictureName
from publisher.game.yaml.nodes import Scalar


class CardSide(Model, frozen=True, kw_only=True):
    """A face is one side of a card, from the top down. The picture takes the room that the rest leaves."""

    over: TextTemplate | None = None
    """These small words go over the name."""
    name: TextTemplate | None = None
    """This is the card's heading. With no panels, the heading and the picture stand in the middle of the card."""
    under: TextTemplate | None = None
    """These words go under the name."""
    picture: tuple[PictureName, ...] = ()
    """The card shows the first of these files that exists. A formula that gives nothing means no picture."""
    description: TextTemplate | None = None
    """A screen reader says this for the picture. The default is the name."""
    panels: tuple[Panel, ...] = ()
    """These work as a sheet's panels do. Those whose widths add up to 100 share a row."""
    foot: TextTemplate | None = None
    """This small print goes at the bottom."""
    frame: bool = True
    """The theme's frame is drawn round the card."""


class Deck(Model, frozen=True, kw_only=True):
    """A deck has a card or a tile for each row of a table, or for each thing that a generator rolls."""

    for_each: Loop | None = None
    """The deck has a card for each item, which its faces call by this name. A deck needs this or `roll`."""
    roll: Scalar | None = None
    """Instead of `for_each`, this names a generator. The deck has a card for each thing that it rolls."""
    count: Annotated[int, Between(1, limits.COUNT)] = 9
    """`roll` makes this many things, unless `--count` says otherwise."""
    own: Formula | None = None
    """This gives the list of such things that a character has, for `--cards`."""
    when: Formula | None = None
    """A card is printed only if this is true of it."""
    title: TextTemplate | None = None
    """This is the deck's bookmark in the PDF. The default is the deck's name."""
    size: TextTemplate | None = None
    """The size is `poker` (the default), `bridge`, `tarot`, `square`, `mini`, `index`, or such as `50x25mm` or
    `2x2in`."""
    copies: Formula | None = None
    """Each card is printed this many times. 0 leaves it out, and an empty cell means once."""
    front: CardSide
    """This is the front of each card."""
    back: CardSide | None = None
    """This is the back of each card."""
