"""The types of the values that formulas work with: rows, lists, named values, and numbers and text that keep a look."""

from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from publisher.errors import Fault, Place, quote, suggest
from publisher.ids import comparable_name, slug
from publisher.richtext.inline import join, words_with_hyphens
from publisher.richtext.secrets import public_text
from publisher.richtext.tree import Inline

if TYPE_CHECKING:
    from publisher.formula.scope import Scope

# Whatever a formula can give: a number, a flag, text, dice, a row, a list, named values or None. An author's formula
# decides which, so a value of the wrong kind is found only when it is used, and `Formula.evaluate` reports that.
Value: TypeAlias = Any

BUILT_IN_COLUMNS = ("id", "name", "text", "roll", "odds")  # which every row has

_RowType = TypeVar("_RowType", bound="Row")


class FormattedInt(int):
    """A whole number that prints as it was typed: `07`, `+1`, `12.800`."""

    typed: str
    neutral: str  # the same, but without a language's separators


class FormattedFlag(FormattedInt):
    """A yes or a no that prints as it was typed."""


class FormattedFloat(float):
    """A decimal number that prints as it was typed: `1.10`, `1,5`."""

    typed: str
    neutral: str  # the same, but without a language's separators


def int_if_whole(value: Value) -> Value:
    """Turns a float such as the `2.0` that a spreadsheet saves into an int, and leaves any other value as it is."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class NamedValues(dict[str, Value]):
    """A mapping from ids to values, in which a name such as `Night Owl` also finds the id `night_owl`."""

    def __missing__(self, key: object) -> Value:
        if isinstance(key, str) and (key_as_id := slug(key)) in self:
            # An id drops signs, so `+1` and `-1` are filed as `1` and `1_2`, and neither text says which it means.
            if comparable_name(key) == key_as_id or not any(other.startswith(f"{key_as_id}_") for other in self):
                return self[key_as_id]
            raise Fault(f"{quote(key)} could mean more than one of these.", "Look it up by its row or its id.")
        cure = f"{suggest(key, self)} If it may be absent, test first with `'{str(key)[:40]}' in …`."
        raise Fault(f"There is no {quote(key)} here.", cure)


def is_named_values(value: Value) -> bool:
    """Tells whether a value is a set of named values, such as `stats` or `tables`, and not a row."""
    return isinstance(value, NamedValues) and not isinstance(value, Row)


class Row(NamedValues):
    """One row of a table, by column. It equals its id, so `'thief' in callings` and `bonuses[stat]` read naturally."""

    __slots__ = ("added", "key", "place", "spellings", "table")
    place: Place
    table: str  # the name of its table
    added: tuple[str, ...]  # the columns that a step computed, and the table does not have
    key: str  # under which a `for_each` stores its result: its id, unless it is a repeat in a list
    spellings: tuple[str, ...]  # the texts that it equals, in the form that `ids.spelling` gives

    @classmethod
    def of(cls, cells: dict[str, Value], table: str, place: Place) -> Self:
        """Makes a row from its cells, which must include an `id`."""
        row = cls(cells)
        row.table, row.place, row.added = table, place, ()
        row.identify(cells["id"])
        return row

    def identify(self, row_id: str, *other_names: str) -> None:
        """Gives the row its id, and any other names that it is to equal."""
        self["id"] = self.key = row_id
        self.spellings = (comparable_name(row_id), *map(comparable_name, other_names))

    def copied(self) -> "Row":
        """Returns a shallow copy of the row."""
        return self.copied_as(type(self))

    def copied_as(self, row_class: type[_RowType]) -> _RowType:
        """Returns a shallow copy of the row as an instance of another class of row."""
        row = row_class(self)
        row.table, row.place, row.added = self.table, self.place, self.added
        row.key, row.spellings = self.key, self.spellings
        return row

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self["id"])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Row):
            return self["id"] == other["id"]  # type: ignore[no-any-return]
        return isinstance(other, str) and comparable_name(other) in self.spellings

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __str__(self) -> str:
        return str(self["id"])


class GeneratedRow(Row):
    """A row that belongs to no table: a generator's result, one pass of a `repeat`, or a member of the party."""

    __slots__ = ()


class ValueList(tuple[Value, ...]):
    """A formula's list, which never holds another list."""


class RichString(str):
    """A text with styles or links. It compares, sorts and counts as its public words, and prints as its `tree`."""

    tree: Inline

    def __bool__(self) -> bool:
        return bool(self.tree)  # a picture alone has no words


def as_value(text: Inline) -> str:
    """Returns an inline tree as a string that formulas can use."""
    if isinstance(text, str):
        return text
    value = RichString(words_with_hyphens(public_text(text)))
    value.tree = text
    return value


def as_inline(value: str) -> Inline:
    """Returns the inline tree of a string that a formula gave."""
    return value.tree if isinstance(value, RichString) else value


def concatenate(*texts: str) -> str:
    """Joins strings that formulas gave, keeping their styles."""
    for text in texts:
        if isinstance(text, RichString):
            return as_value(join(*map(as_inline, texts)))
    return "".join(texts)


class RepeatedText(RichString):
    """The second or a later copy of a text in a list, which has a `key` of its own as a repeated row does."""

    key: str


class RepeatedNumber(FormattedInt):
    """The second or a later copy of a number in a list, which has a `key` of its own as a repeated row does."""

    key: str


class LazyText:
    """Text in a table's cell that is filled in only when it is printed, for the character or book at hand."""

    def render(self, scope: "Scope") -> str:
        """Returns the text with its formulas evaluated."""
        raise NotImplementedError

    def evaluate(self, scope: "Scope") -> "Value":
        """Returns what the cell stands for, which is its text unless it is dice."""
        return self.render(scope)

    def bound_to(self, owner: "Scope") -> "LazyText":
        """Returns a copy whose formulas always use the names of `owner`, wherever it is printed."""
        raise NotImplementedError
