"""The keys of packet.yaml: the roster, the pick list, the name tents and the rules page."""

from publisher.formula.template import TextTemplate
from publisher.game.model.base import Model, Name, Part
from publisher.game.model.printed_tables import Column
from publisher.game.model.sheet import Card, Entry


class CharacterList(Model, frozen=True, kw_only=True):
    """A listing is a table with one row for each character."""

    title: TextTemplate
    """This is the listing's heading."""
    text: TextTemplate | None = None
    """The listing opens with these words."""
    columns: tuple[Column, ...]
    """The listing has these columns. It starts with three, whose ids are `number`, `name` and `player`."""
    details: tuple[Entry, ...] = ()
    """These go under each character's row, where there is room."""
    track: tuple[Entry, ...] = ()
    """These go beside the details, over lines to write on."""


class Tent(Model, frozen=True, kw_only=True):
    """A tent is a folded card that stands in front of each player."""

    title: TextTemplate
    """This is the tents' bookmark in the PDF."""
    name: TextTemplate
    """These are the tent's large words."""
    under: TextTemplate | None = None
    """This line goes under the name."""
    cards: tuple[Card, ...] = ()
    """These numbers face the player."""


class Excerpt(Part, frozen=True, kw_only=True):
    """An excerpt names a section of the book, or a Markdown heading, by its id."""

    spare: bool = False
    """The excerpt may be left out to fit the page. The last spare one goes first."""


class RulesPage(Model, frozen=True, kw_only=True):
    """The rules page is printed on the back of each sheet."""

    title: TextTemplate
    """This is the page's heading."""
    sections: tuple[Excerpt, ...] = ()
    """The page has these parts of the book."""


class Packet(Model, frozen=True, kw_only=True):
    """This file sets the pages that `--packet` adds, and the words that every game's pages share."""

    roster: CharacterList
    """The GM gets this list of the characters. The terminal prints its columns too."""
    pick_list: CharacterList
    """Players choose their characters from this list."""
    tent: Tent
    """Each character gets a name tent like this."""
    reference: RulesPage
    """These rules go on the back of each sheet."""
    words: dict[Name, TextTemplate]
    """These replace the program's own words, which otherwise follow the `language`."""
