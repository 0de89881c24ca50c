"""The document tree's base class, and its nodes for tables and pictures, which books and sheets share."""

from msgspec import Struct

from publisher.errors import Place
from publisher.media.assets import Picture
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline, Position

_SHORT_LABEL_LENGTH = 40  # letters


class Node(Struct, frozen=True, gc=False):
    """The base of every node. Nodes are hashable, so that equal ones are laid out only once."""

    place: Place  # where the author wrote it, for messages


class Column(Node, frozen=True, cache_hash=True):
    head: Inline = ""
    style: str = "plain"  # or strong, big or small
    align: str = "left"  # `left` is the side that lines start on
    width: float | None = None  # its share of the table; None to size it by its cells
    pips: int = 0  # how many pips each cell has
    is_blank: bool = False  # an empty cell is a line to write on
    is_value: bool = False  # its cells depend on the character, so a player may change them
    name: str = ""  # its id, which labels its form fields if it has no head
    stands_apart: bool = False  # a rule or a gap parts it from the column before
    opens_run: bool = False  # it is the first column of one run of a folded table
    room_for: tuple[Inline, ...] = ()  # texts from the same column of like tables, so that all are equally wide

    def field_label(self, row_name: Inline, note: Inline = "", is_in_slot: bool = False) -> str:
        """Returns the label of a cell's form field. Under no head, a big number goes by the cell's `note`."""
        head = plain(self.head) if is_in_slot else self.head or (note if self.style == "big" else "")
        return f"{short_label(row_name)} {plain(head or self.name.replace('_', ' '))}".strip()


class Cell(Node, frozen=True):
    text: Inline = ""
    note: Inline = ""
    boxes: int = 0
    filled_pips: int = 0
    rolls: tuple[tuple[float, float], ...] = ()  # the lowest and highest of each run of totals that gives this result
    column_span: int = 1  # how many columns it reaches over from here
    row_span: int = 1
    is_covered: bool = False  # it is an empty part of a merged cell that starts above it or before it


class Roll(Struct, frozen=True, gc=False):
    """The odds of a table's dice, with which a web page can roll on it without knowing any dice notation."""

    odds: tuple[tuple[int, float], ...]  # each total, with its chance


class Table(Node, frozen=True):
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    title: Inline = ""
    die: str = ""  # printed beside the title
    is_wide: bool = False  # it runs across all the columns of the page
    runs: int = 0  # how many runs, side by side, its rows are folded into; 0 for as many as suit
    typed_runs: int = 1  # how many runs its author typed; a narrow page may use fewer
    is_rolled: bool = False
    rolled_on: str = ""  # its die, even where that is printed in a head or a heading
    roll_column: int | None = None  # that prints the rolls, where the cells do not yet carry them
    roll: Roll | None = None  # only for a screen
    head_rows: tuple[tuple[Cell, ...], ...] = ()  # if its heads are merged or in several rows, these print instead
    has_merged_cells: bool = False  # in its rows


class MapKey(Node, frozen=True):
    """A number or a label that stands on a picture."""

    label: str  # what it shows
    x: float  # of its middle, in per cent of the picture's width before any turn
    y: float
    anchor: str = ""  # of its room; empty for a plain label
    description: str = ""  # for screen readers: its room's number and title, or else its label
    is_secret: bool = False

    def spoken(self, secret_word: str) -> str:
        """Returns what a screen reader says for the key."""
        return f"{self.description} ({secret_word})" if self.is_secret else self.description


class Figure(Node, frozen=True):
    picture: Picture
    description: str  # for screen readers
    caption: Inline = ""
    height: float = 0  # the most allowed, in millimetres
    width: float = 0  # in millimetres
    share: float = 0  # of the available width
    position: Position = "column"
    fills: bool = False  # it is printed only where the page would otherwise have a hole
    is_cropped: bool = False  # its author lets it be cut to fill its room
    is_spread: bool = False  # it runs across two facing pages, on the whole of them or along their top or bottom
    turn: int = 0  # degrees clockwise: 0, 90, 180 or 270
    keys: tuple[MapKey, ...] = ()
    is_secret: bool = False

    @property
    def turned_size(self) -> tuple[float, float]:
        """The width and the height of its picture in pixels, after any turn."""
        width, height = self.picture.width, self.picture.height
        return (height, width) if self.turn % 180 else (width, height)

    @property
    def natural_width(self) -> float:
        """The width in points that its picture has of itself, after any turn."""
        return self.picture.natural_width * (self.turned_size[0] / self.picture.width)

    def turned_position(self, key: MapKey) -> tuple[float, float]:
        """Returns how far across and down the turned picture a key is, in per cent."""
        x, y = key.x, key.y
        return {0: (x, y), 90: (100 - y, x), 180: (100 - x, 100 - y), 270: (y, 100 - x)}[self.turn]

    @property
    def is_beside(self) -> bool:
        """Whether text stands beside it."""
        return self.position in ("left", "right", "side")


def heads_as_rows(columns: tuple[Column, ...]) -> tuple[tuple[Cell, ...], ...]:
    """Returns a table's row of heads, with a cell for each column, or no rows if no column has a head."""
    has_heads = any(column.head for column in columns)
    return (tuple([Cell(column.place, column.head) for column in columns]),) if has_heads else ()


def column_of_merged_cell(columns: tuple[Column, ...], index: int, cell: Cell) -> Column:
    """Returns the look of a cell that spans several columns: centred among numbers, and else set as words are."""
    spanned = columns[index : index + cell.column_span]
    return Column(cell.place, align="left" if any(column.align == "left" for column in spanned) else "centre")


def name_of_row(cells: tuple[Cell, ...], table_title: Inline) -> Inline:
    """Returns the words that start the labels of a row's form fields."""
    return next((cell.text for cell in cells if cell.text), table_title)


def short_label(text: Inline) -> str:
    """Returns as much of a text as may go in the label of a form field."""
    return plain(text)[:_SHORT_LABEL_LENGTH]
