"""The form fields of a character's sheet, each with the value or the list item that it shows."""

from typing import NamedTuple

from msgspec import Struct

from publisher.ids import slug


class ShownValue(NamedTuple):
    """One of a character's values that is printed as it is: `stats[stat]` may show `("stats", ("wits",))`."""

    step: str
    parts: tuple[str, ...] = ()  # the keys and columns that lead from the step's value to this one
    is_conditional: bool = False  # the formula may have printed some other value in its place
    item_name: str = ""  # if the first part is the key of a list's item, that item's name

    def is_within(self, step: str, parts: tuple[str, ...]) -> bool:
        """Says whether this is the value that an adjustment names, or one of several that it names together."""
        return step == self.step and set(parts) <= set(map(slug, (*self.parts, self.item_name)))


class ItemRow(NamedTuple):
    """A row or box that holds one item of a list which a player may change, or that is empty and could hold one."""

    choice: str  # the name of the list
    position: int | None = None  # of the item in the list; None for an empty row
    name: str = ""  # of the item, as it is printed
    is_filtered: bool = False  # the table leaves some of the list's items out
    table: int = 0  # for an empty row: which of the sheet's tables with empty rows it is in, from 1
    number: int = 0  # for an empty row: which of that table's empty rows it is, from 1


class SheetField(Struct, frozen=True, kw_only=True):
    """One field of a fillable sheet. A PDF's field is this one if it has the same label and was printed the same."""

    label: str  # as the layout gives it
    printed: str = ""
    name: str  # what a message calls it
    short_label: str = ""  # its label instead, if the layout packs it on one line with the next
    shows: tuple[ShownValue, ...] = ()
    is_declared: bool = False  # the author has said with `edits` which choice it sets
    row: ItemRow | None = None
    column: str = ""  # the column of the row's item that it shows, if any
    is_note: bool = False  # it stands for all the ruled lines of a panel, whatever is printed on them
    is_tick: bool = False  # it stands for a run of tick boxes
    most_copies: int = 0  # for a ruled line or an empty row, of which the layout decides how many there are


class NumberLabel(NamedTuple):
    """The words under which a sheet prints a number."""

    shows: tuple[ShownValue, ...]  # the value that its formula names, and then those that this one passes on
    label: str
    head: str  # of its column, in a table
    formula: str
