"""A finished file, not yet on the disk."""

from typing import Self

from msgspec import Struct, structs

from publisher.errors import Problem


class Document(Struct, frozen=True, kw_only=True):
    data: bytes
    format: str  # pdf, html, epub, json, text or yaml
    name: str = ""  # of its own: no other kind of document is called the same
    pages: int = 0
    covers: int = 0  # how many of a book's pages are its covers
    budget: int | None = None  # a book's, where one applies
    type_size: float | None = None  # a book's body type, in points
    sheet_pages: tuple[int, ...] = ()  # how many pages each character's sheet took
    cards: int = 0  # how many there are to cut out
    flip: str | None = None  # the edge on which cards are turned to print their backs
    seed: str | None = None  # that cards were rolled from
    warnings: tuple[Problem, ...] = ()
    blemishes: tuple[Problem, ...] = ()  # in a book, what a proof-reader would mark
    long_tables: tuple[Problem, ...] = ()  # those that no one page can hold
    replaces: bytes | None = None  # of a party file, the one that it brings up to date
    is_guarded: bool = False  # not even `force` lets it replace anything but `replaces`

    def __repr__(self) -> str:
        return f"<Document {self.name}, {len(self.data):,} bytes>"

    def named(self, name: str) -> Self:
        return structs.replace(self, name=name)
