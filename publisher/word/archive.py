"""Reads the parts of the zip archive that a Word file is, within the limits of size. It opens no other file."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from publisher import limits, sanitize
from publisher.errors import Fault
from publisher.media.raster import EmbeddedImage, measure
from publisher.word.xml_tree import Element, damaged, element, parse_xml
from publisher.work_budget import WorkBudget

_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # which a .doc starts with, and so does an encrypted .docx
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OverflowError)
_WORK_PER_TAG, _BYTES_PER_STEP = 4, 25
_LONGEST_ADDRESS = 4000  # twice what Word allows


class Relationship(NamedTuple):
    """What an id in a part refers to: another part, or an address outside the file."""

    kind: str  # such as `styles` or `image`
    target: str
    is_external: bool


class PictureFile(NamedTuple):
    """A picture within a Word file, with its width or else the reason why it cannot print."""

    file: EmbeddedImage
    pixels_wide: int = 0
    refusal: str = ""


class Archive:
    """An open Word file. All that is unpacked is charged to `work_budget`, which the files of a book share."""

    def __init__(self, file: zipfile.ZipFile, work_budget: WorkBudget) -> None:
        self._file, self._work_budget = file, work_budget
        self._entries = {entry.filename.lower(): entry for entry in file.infolist()}
        self._xml_bytes = self._tags = 0
        self._pictures: dict[str, PictureFile] = {}

    def has(self, name: str) -> bool:
        return name.lower() in self._entries

    def xml(self, name: str) -> Element:
        """Returns the root of a part, or an empty element if there is no such part."""
        if not self.has(name):
            return element("")
        self._xml_bytes += self._entries[name.lower()].file_size
        if self._xml_bytes > limits.WORD_XML_BYTES:
            raise Fault(f"This file's text unpacks to over {limits.WORD_XML_BYTES // 10**6} MB.", "Split it up.")
        data = self._unpack(name)
        self._tags += (tags := data.count(b"<"))
        if self._tags > limits.WORD_TAGS:
            raise Fault(f"This file's text has over {limits.WORD_TAGS:,} XML tags.", "Split it up.")
        self._work_budget.spend(tags * _WORK_PER_TAG)
        return parse_xml(data)

    def picture(self, name: str) -> PictureFile:
        """Returns a picture, which is unpacked and measured only once however often it is used."""
        if name not in self._pictures:
            if self.has(name) and self._entries[name.lower()].file_size > limits.PICTURE_BYTES:
                raise Fault(f"A picture in this file is over {limits.PICTURE_BYTES // 10**6} MB.", "Use a smaller one.")
            file = EmbeddedImage(posixpath.basename(name), self._unpack(name) if self.has(name) else b"")
            try:
                self._pictures[name] = PictureFile(file, pixels_wide=measure(file)[0])
            except Fault as fault:
                self._pictures[name] = PictureFile(file, refusal=fault.message)
        return self._pictures[name]

    def relationships(self, part: str) -> dict[str, Relationship]:
        """Returns what a part refers to, by id. An empty name stands for the whole file."""
        folder, name = posixpath.split(part)
        relationships = {}
        for entry in self.xml(posixpath.join(folder, "_rels", f"{name}.rels")).find_children("Relationship"):
            target = sanitize.drop_control_characters(entry.attributes.get("Target", "")[:_LONGEST_ADDRESS])
            is_external = entry.attributes.get("TargetMode") == "External"
            kind = entry.attributes.get("Type", "").rpartition("/")[2]
            if not is_external and kind != "hyperlink":
                target = posixpath.normpath(posixpath.join(folder, unquote(target))).lstrip("/").lower()
            relationships[entry.attributes.get("Id", "")] = Relationship(kind, target, is_external)
        return relationships

    def _unpack(self, name: str) -> bytes:
        entry = self._entries[name.lower()]
        if entry.flag_bits & 1:
            raise _encrypted()
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without a bound
            raise damaged()
        self._work_budget.spend(entry.file_size // _BYTES_PER_STEP)
        try:
            with self._file.open(entry) as part:
                return part.read(entry.file_size)  # with no size, all is unpacked before a false size is noticed
        except _ZIP_ERRORS:
            raise damaged() from None


@contextmanager
def open_archive(path: Path, work_budget: WorkBudget) -> Iterator[Archive]:
    """Opens a Word file, or refuses one that is unreadable, too large, encrypted or no archive at all."""
    try:
        if not path.is_file():
            raise Fault("There is no such file.", "Check its name and its folder.")
        if path.stat().st_size > limits.WORD_BYTES:
            raise Fault(f"This file is over {limits.WORD_BYTES // 10**6} MB.", "Compress its pictures, or split it up.")
        with path.open("rb") as file:
            if file.read(len(_OLD_OFFICE_SIGNATURE)) == _OLD_OFFICE_SIGNATURE:
                raise _encrypted()
            # `ZipFile` lists every entry at once, so their signatures are counted first.
            entries = sum(chunk.count(b"PK\x01\x02") for chunk in iter(lambda: file.read(2**20), b""))
            if entries > limits.WORD_PARTS:
                raise Fault(f"This file has over {limits.WORD_PARTS:,} parts.", "Split it up.")
            try:
                zip_file = zipfile.ZipFile(file)
            except _ZIP_ERRORS:
                raise damaged() from None
            yield Archive(zip_file, work_budget)
    except PermissionError as error:
        raise Fault(f"This file cannot be read: {error.strerror}.", "Check its permissions.") from None
    except OSError:  # as when a false offset leads to before the start of the file
        raise damaged() from None


def _encrypted() -> Fault:
    message = "This file is encrypted with a password, or is an old .doc under another name."
    return Fault(message, "Open it in Word, remove any password, and save it as .docx.")
