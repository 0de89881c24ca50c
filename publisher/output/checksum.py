"""Tells our own untouched output from every other file, by a comment at its end that holds a checksum.

JSON and plain text have no comments, so they carry no mark.
"""

import re
import zlib

_PDF_TAIL = re.compile(rb"%publish ([0-9a-f]{8})\nstartxref\n\d+\n%%EOF\n\Z")
_ZIP_SEAL = 18  # bytes: the comment and its length


def pdf_with_checksum(pdf: bytes) -> bytes:
    """Adds a comment after the cross-references, where it moves nothing."""
    body, start, tail = pdf.rpartition(b"startxref")
    return b"%s%%publish %08x\n%s%s" % (body, zlib.crc32(pdf), start, tail)


def html_with_checksum(page: bytes) -> bytes:
    """Adds a comment after the page's last tag."""
    return b"%s<!-- publish %08x -->\n" % (page, zlib.crc32(page))


def zip_with_checksum(archive: bytes) -> bytes:
    """Adds a comment to an archive that has none, whose last two bytes are therefore the comment's length."""
    comment = b"publish %08x" % zlib.crc32(archive)
    return archive[:-2] + len(comment).to_bytes(2, "little") + comment


def has_valid_checksum(data: bytes) -> bool:
    """Says whether a file's contents have our comment, with a checksum that is still right."""
    if found := _PDF_TAIL.search(data, max(len(data) - 60, 0)):
        return pdf_with_checksum(data[: found.start()] + data[found.end(1) + 1 :]) == data
    if data.startswith(b"PK"):
        return zip_with_checksum(data[:-_ZIP_SEAL] + bytes(2)) == data
    return html_with_checksum(data.rpartition(b"<!-- publish ")[0]) == data
