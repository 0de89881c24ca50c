"""Tells our own untouched output from every other file, by a comment at its end that holds a checksum.

JSON and plain text have no comments, so they carry no mark.
"""

import re
import zlib

_PDF_TAIL = re.compile(rb"%publish ([0-9a-f]{8})\nstartxref\n\d+\n%%EOF\n\Z")
_ZIP_SEAL = 18  # bytes: the comment and its length


def sealed_pdf(pdf: bytes) -> bytes:
    """Adds a comment after the cross-references, where it moves nothing."""
    body, start, tail = pdf.rpartition(b"startxref")
    return b"%s%%publish %08x\n%s%s" % (body, zlib.crc32(pdf), start, tail)


def sealed_html(page: bytes) -> bytes:
    """Adds a comment after the page's last tag."""
    return b"%s<!-- publish %08x -->\n" % (page, zlib.crc32(page))


def sealed_zip(archive: bytes) -> bytes:
    """Adds a comment to an archive that has none, whose last two bytes are therefore the comment's length."""
    comment = b"publish %08x" % zlib.crc32(archive)
    return archive[:-2] + len(comment).to_bytes(2, "little") + comment


def is_untouched(data: bytes) -> bool:
    """Says whether a file's contents have our comment, with a checksum that is still right."""
    if found := _PDF_TAIL.search(data, max(len(data) - 60, 0)):
        return sealed_pdf(data[: found.start()] + data[found.end(1) + 1 :]) == data
    if data.startswith(b"PK"):
        return sealed_zip(data[:-_ZIP_SEAL] + bytes(2)) == data
    return sealed_html(data.rpartition(b"<!-- publish ")[0]) == data
