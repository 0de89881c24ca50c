"""The table of the file formats that publish writes, with their suffixes and what can be made in each.

The commands read it while they start, so it imports nothing else of ours.
"""

from collections.abc import Sequence
from typing import NamedTuple


class FileFormat(NamedTuple):
    """A kind of file that publish writes."""

    suffixes: tuple[str, ...]  # each of these selects the format in `-o`; the first goes in default names
    tolerated_suffixes: tuple[str, ...] = ()  # these are allowed in `-o` too, but do not select it
    has_checksum: bool = False  # its files end in a comment from `checksum.py`, so a later run may replace them
    book_edition: str = ""  # what `publish book --help` calls the book in this format; empty if there is none


# To add an edition of the book, give its format a `book_edition` here, and a function in `build/editions.py`.
FORMATS = {
    "pdf": FileFormat((".pdf",), has_checksum=True, book_edition="pages"),
    "html": FileFormat((".html", ".htm"), has_checksum=True, book_edition="one web page for phones"),
    "epub": FileFormat((".epub",), has_checksum=True, book_edition="an e-book"),
    "json": FileFormat((".json",), tolerated_suffixes=(".txt",)),
    "text": FileFormat((".txt",), tolerated_suffixes=(".text", ".log", ".md")),
    "yaml": FileFormat((".yaml",), tolerated_suffixes=(".yml", ".txt")),
}

# The formats that each kind of document comes in. The first is its default.
BOOK_FORMATS = tuple(name for name, format in FORMATS.items() if format.book_edition)
SHEET_FORMATS = ("pdf", "html", "json")
BLANK_SHEET_FORMATS = ("pdf", "html")
ROLL_FORMATS = ("text", "json", "pdf")
REPORT_FORMATS = ("text", "json")  # for `publish odds` and `publish tables`


def default_suffix(format: str) -> str:
    return FORMATS[format].suffixes[0]


def format_for_file(file: str | None, formats: Sequence[str]) -> str:
    """Returns the one of these formats that the file's suffix selects, or else the first of them."""
    from pathlib import Path  # here, since `--help` does not need it

    suffix = Path(file or "").suffix.lower()
    return next((format for format in formats if suffix in FORMATS[format].suffixes), formats[0])
