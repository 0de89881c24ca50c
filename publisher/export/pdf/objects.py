"""Stores a PDF's numbered objects, and writes them out with their cross-reference stream.

This is the only module that uses reportlab, whose `PDFFile` writes the header and tracks each object's offset.
"""

import hashlib
import struct
import zlib
from itertools import accumulate, count, repeat
from typing import NamedTuple

from reportlab.pdfbase import pdfdoc

VERSION = (1, 7)
_OBJECTS_PER_STREAM = 300  # a viewer decompresses them all to get at one
# A cross-reference is eight bytes: one for its kind, five for its offset or stream, and two for its index in a stream.
_FREE, _IN_FILE, _IN_STREAM, _LOCATION_SHIFT = 0xFFFF, 1 << 56, 2 << 56, 16


def text_string(text: str) -> str:
    """Returns a text as a PDF string: literal if it is plain ASCII, and otherwise UTF-16 in hex."""
    if text.isascii() and text.isprintable() and not any(letter in text for letter in "()\\%"):
        return f"({text})"
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def byte_string(text: str) -> str:
    """Returns a text's UTF-8 bytes as a PDF string."""
    return f"<{text.encode().hex()}>"


def number(value: float) -> str:
    """Returns a length in points, to two decimal places, with no minus sign on zero."""
    return f"{round(value, 2) + 0:g}"


class SerializedObjects(NamedTuple):
    """These are the objects of half of a file, ready to be merged into the other half."""

    data: bytes  # without the file's header
    xref: dict[int, int]  # by object number; its offsets include the header


class ObjectStore:
    """The store numbers objects and writes them. An object's source is a string whose characters are its bytes.

    Tags make a hundred small objects on every page, so all but streams are compressed together in object streams.
    """

    def __init__(self) -> None:
        self._file, self._digest = pdfdoc.PDFFile(VERSION), hashlib.blake2b(digest_size=16)
        self._header_length = self._file.offset
        self._next_number = self._number_step = 1
        self._xref: dict[int, int] = {}
        self._pending: dict[int, str] = {}

    def use_alternate_numbers(self, half: int) -> None:
        """Takes only every other number from now on, and leaves the rest to the writer of the file's other half."""
        self._next_number, self._number_step = self._next_number + half, 2

    def add(self, source: str = "") -> int:
        """Adds an object and returns its number. With no source, the number is only reserved for `put`."""
        number = self._next_number
        self._next_number += self._number_step
        if source:
            self._pending[number] = source
        return number

    def put(self, number: int, source: str) -> None:
        """Gives the source of an object whose number was reserved."""
        self._pending[number] = source
        if len(self._pending) >= _OBJECTS_PER_STREAM:
            self._flush_pending()

    def add_stream(self, data: bytes, entries: str = "", compress: bool = True) -> int:
        """Adds a stream with extra `entries` for its dictionary, and returns its number."""
        if compress:
            data, entries = zlib.compress(data, 3), f"{entries}/Filter/FlateDecode"
        number = self.add()
        header_and_data = f"{number} 0 obj\n<<{entries}/Length {len(data)}>>\nstream\n".encode("latin-1") + data
        self._digest.update(header_and_data)
        self._xref[number] = _IN_FILE | self._file.add(header_and_data + b"\nendstream\nendobj\n") << _LOCATION_SHIFT
        return number

    def _flush_pending(self) -> None:
        """Writes the pending objects into object streams."""
        pending, self._pending = list(self._pending.items()), {}
        for first in range(0, len(pending), _OBJECTS_PER_STREAM):
            numbers, sources = zip(*pending[first : first + _OBJECTS_PER_STREAM], strict=True)
            offsets = accumulate([len(source) + 1 for source in sources], initial=0)
            index = "".join([f"{number} {offset} " for number, offset in zip(numbers, offsets, strict=False)])
            data = (index + "\n".join(sources)).encode("latin-1")
            stream = self.add_stream(data, f"/Type/ObjStm/N {len(numbers)}/First {len(index)}")
            self._xref.update(zip(numbers, count(_IN_STREAM | stream << _LOCATION_SHIFT)))

    def serialize(self) -> SerializedObjects:
        self._flush_pending()
        return SerializedObjects(self._file.format(None)[self._header_length :], self._xref)

    def merge(self, other: SerializedObjects) -> None:
        """Adds the objects of the file's other half."""
        self._digest.update(other.data)
        shift = (self._file.add(other.data) - self._header_length) << _LOCATION_SHIFT
        self._xref.update(
            {number: entry + shift if entry < _IN_STREAM else entry for number, entry in other.xref.items()}
        )
        self._next_number, self._number_step = max(self._next_number, max(other.xref) + 1), 1

    def finish(self, catalog: int, information: int) -> bytes:
        """Returns the whole file, given the numbers of its catalog and its information dictionary."""
        self._flush_pending()
        # The id is a hash of the content, so that the same pages make the same file.
        start, file_id = self._file.offset, self._digest.hexdigest()
        entries = [*map(self._xref.get, range(self._next_number), repeat(_FREE)), _IN_FILE | start << _LOCATION_SHIFT]
        self.add_stream(
            struct.pack(f">{len(entries)}Q", *entries),
            f"/Type/XRef/W[1 5 2]/Size {len(entries)}/Root {catalog} 0 R/Info {information} 0 R"
            f"/ID[<{file_id}><{file_id}>]",
        )
        self._file.add(f"startxref\n{start}\n%%EOF\n")
        return self._file.format(None)
