"""The facts about one sheet that its panels are composed with, beyond the values that their formulas read."""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from publisher.errors import Place
from publisher.richtext.tree import Inline

if TYPE_CHECKING:
    from publisher.compose.sheet.field_recorder import FieldRecorder
    from publisher.compose.sheet.field_sources import FieldSources

OptionalRecorder: TypeAlias = "FieldRecorder | None"


class SheetContext(NamedTuple):
    """Whose sheet is being composed, and in what form. The defaults are those of a blank sheet."""

    number: str = ""  # the character's; empty on a blank sheet
    name_place: Place | None = None  # where the character's name is written
    notes: tuple[Inline, ...] = ()  # for the ruled lines: items that have no other place, adjustments, loot and notes
    is_compact: bool = False  # it drops the spare panels and empty lines, but nothing of the character's own
    field_sources: "FieldSources | None" = None  # only for a character's fillable sheet
    is_a_card: bool = False  # the panels are on a card, not a sheet
    class_step: str = ""  # on the blank sheet of one class: the name that formulas know the class by
    class_name: str = ""  # and what that class is called
    recorder: OptionalRecorder = None  # only if someone needs to know what the sheet's fields show

    @property
    def is_blank(self) -> bool:
        return not self.number
