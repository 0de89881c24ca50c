"""What formulas work with: rows, lists and named values."""

from typing import Any, Self, TypeVar

from publisher.errors import Fault, Place, quote, suggest
from publisher.formula.scope import Scope
from publisher.ids import slug, spelling
from publisher.richtext.inline import join, words_with_hyphens
from publisher.richtext.tree import Inline

BUILT_IN_COLUMNS = ("id", "name", "text", "roll", "odds")  # which every row has
R = TypeVar("R", bound="Row")


class FormattedInt(int):
    """A whole number that prints as it was typed: `07`, `+1`, `12.800`."""

    typed: str
    neutral: str  # the same, but without a language's separators


class FormattedFlag(FormattedInt):
    """A yes or a no that prints as it was typed."""


class FormattedFloat(float):
    """A decimal that prints as it was typed: `1.10`, `1,5`."""

    typed: str
    neutral: str


def int_if_whole(value: Any) -> Any:
    """A spreadsheet may save 2 as `2.0`. Anything else is left as it is."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class NamedValues(dict[str, Any]):
    """Values by name or by id."""

    def __missing__(self, key: object) -> Any:
        if isinstance(key, str) and (plain := slug(key)) in self:
            if spelling(key) == plain or not any(other.startswith(f"{plain}_") for other in self):
                return self[plain]
            raise Fault(f"{quote(key)} could mean more than one of these.", "Look it up by its row or its id.")
        cure = f"{suggest(key, self)} If it may be absent, test first with `'{str(key)[:40]}' in …`."
        raise Fault(f"There is no {quote(key)} here.", cure)


class Row(NamedValues):
    """One row of a table. It stands for its id, so `'thief' in callings` and `bonuses[stat]` read naturally."""

    __slots__ = ("added", "key", "place", "spellings", "table")
    place: Place
    table: str
    added: tuple[str, ...]  # the columns that a step worked out
    key: str  # what a `for_each` files its value under: its id, unless it is a repeat in a list
    spellings: tuple[str, ...]  # of the texts that it equals

    @classmethod
    def of(cls, cells: dict[str, Any], table: str, place: Place) -> Self:
        row = cls(cells)
        row.table, row.place, row.added = table, place, ()
        row.identify(cells["id"])
        return row

    def identify(self, own_id: str, *other_names: str) -> None:
        self["id"] = self.key = own_id
        self.spellings = (spelling(own_id), *map(spelling, other_names))

    def copied(self) -> "Row":
        return self.copied_as(type(self))

    def copied_as(self, kind: type[R]) -> R:
        row = kind(self)
        row.table, row.place, row.added = self.table, self.place, self.added
        row.key, row.spellings = self.key, self.spellings
        return row

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self["id"])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Row):
            return self["id"] == other["id"]  # type: ignore[no-any-return]
        return isinstance(other, str) and spelling(other) in self.spellings

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __str__(self) -> str:
        return str(self["id"])


class ValueList(tuple[Any, ...]):
    """A flat list."""


class RichString(str):
    """A text with styles or links, as a value. It compares, sorts and counts as its words, and prints as its tree."""

    tree: Inline

    def __bool__(self) -> bool:
        return bool(self.tree)  # a picture alone has no words


def as_value(text: Inline) -> str:
    """Returns an inline tree as a value for formulas."""
    if isinstance(text, str):
        return text
    value = RichString(words_with_hyphens(text))
    value.tree = text
    return value


def as_inline(value: str) -> Inline:
    """Returns the inline tree of a formula's text."""
    return value.tree if isinstance(value, RichString) else value


def concatenate(*texts: str) -> str:
    """Joins some texts of formulas, keeping their styles."""
    for text in texts:
        if isinstance(text, RichString):
            return as_value(join(*map(as_inline, texts)))
    return "".join(texts)


class RepeatedText(RichString):
    """The second or a later copy of a text in a list, with a `key` of its own as a repeated row has."""

    key: str


class RepeatedNumber(FormattedInt):
    key: str


class LazyText:
    """Text in a table that is filled in for whichever character or book it is printed for."""

    def render(self, scope: Scope) -> str:
        raise NotImplementedError

    def bound_to(self, owner: Scope) -> "LazyText":
        raise NotImplementedError


class GeneratedRow(Row):
    """A row of no table: a generator's thing, one turn of a `repeat`, or a member of the party."""

    __slots__ = ()
