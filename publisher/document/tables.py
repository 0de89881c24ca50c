"""Tables and pictures, which books, sheets and packets all have."""

from msgspec import Struct

from publisher.errors import Place
from publisher.media.assets import Picture
from publisher.richtext.tree import Inline, Position


class Node(Struct, frozen=True, gc=False):
    """Equal nodes are laid out once."""

    place: Place


class Column(Node, frozen=True, cache_hash=True):
    head: Inline = ""
    style: str = "plain"  # or strong, big or small
    align: str = "left"  # meaning the side that lines start on
    width: float | None = None
    pips: int = 0  # how many make a full row of them
    is_blank: bool = False  # room to write
    is_value: bool = False  # it says something of a character, which a player may change
    name: str = ""  # for a field to be called by, where there is no head
    stands_apart: bool = False  # from the column before
    opens_run: bool = False  # of a folded table


class Cell(Node, frozen=True):
    text: Inline = ""
    note: Inline = ""
    boxes: int = 0
    filled_pips: int = 0
    rolls: tuple[tuple[float, float], ...] = ()  # the lowest and highest of each run of totals that gives this result


class Roll(Struct, frozen=True, gc=False):
    """What it takes to roll on a table without knowing anything of dice."""

    odds: tuple[tuple[int, float], ...]  # each total, with its chance


class Table(Node, frozen=True):
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    title: Inline = ""
    die: str = ""
    is_wide: bool = False
    runs: int = 0  # that its rows are folded into, side by side; 0 for as many as suit
    typed_runs: int = 1  # that its author folded it into, which a page too narrow for them may fold anew
    is_rolled: bool = False
    rolled_on: str = ""  # its die, even where that is printed in a head or a heading
    roll: Roll | None = None  # only for a screen


class Figure(Node, frozen=True):
    picture: Picture
    description: str  # for someone who cannot see it
    caption: Inline = ""
    height: float = 0  # the most allowed, in millimetres
    width: float = 0  # in millimetres
    share: float = 0  # of the width that there is
    position: Position = "column"
    fills: bool = False  # it prints only in room that would be a hole
    is_cropped: bool = False  # its author lets it be cut to fill its room

    @property
    def is_beside(self) -> bool:
        return self.position in ("left", "right")
