"""The class for a finished file, such as a book's PDF, while it is still in memory."""

from typing import Self

from msgspec import Struct, structs

from publisher.errors import Problem


class Document(Struct, frozen=True, kw_only=True):
    """A finished file's bytes, with the facts that the commands report about it."""

    data: bytes
    format: str  # a key of `formats.FORMATS`
    name: str = ""  # its default file name, which no other kind of document can have
    pages: int = 0
    warnings: tuple[Problem, ...] = ()

    # For a book:
    covers: int = 0  # how many of its pages are covers
    budget: int | None = None  # the most pages that its author allows
    type_size: float | None = None  # of the body text, in points
    blemishes: tuple[Problem, ...] = ()  # flaws of layout that a proof-reader would mark
    long_tables: tuple[Problem, ...] = ()  # a note for each table that is too long for one page
    left_out: tuple[Problem, ...] = ()  # a note for each inherited part that a hack's book does without
    blank_panels: int = 0  # that a trifold's text is too short to reach

    # For sheets and cards:
    sheet_pages: tuple[int, ...] = ()  # how many pages each character's sheet took
    cards: int = 0  # how many there are to cut out
    flip: str | None = None  # the edge on which the printer turns the paper to print the backs
    seed: str | None = None  # the seed that the cards were rolled from

    # For a party file:
    replaces: bytes | None = None  # the contents of the party file that it was opened from
    is_update: bool = False  # if so, not even `force` lets it replace any other contents than those

    def __repr__(self) -> str:
        return f"<Document {self.name}, {len(self.data):,} bytes>"

    def named(self, name: str) -> Self:
        """Returns a copy with this default file name."""
        return structs.replace(self, name=name)
