"""Ends our PDFs, web pages and e-books with a checksum, by which a later run knows that it may replace them.

The checksum stands in a comment. JSON and plain text have no comments, so they carry none.
"""

import re
import zlib

_PDF_TAIL = re.compile(rb"%publish ([0-9a-f]{8})\nstartxref\n\d+\n%%EOF\n\Z")
_LONGEST_PDF_TAIL = 60  # bytes
_ZIP_TAIL_SIZE = 18  # bytes: the comment and its length


def pdf_with_checksum(pdf: bytes) -> bytes:
    """Returns the PDF with the comment after its cross-references, where it shifts no object."""
    body, keyword, tail = pdf.rpartition(b"startxref")
    return b"%s%%publish %08x\n%s%s" % (body, zlib.crc32(pdf), keyword, tail)


def html_with_checksum(page: bytes) -> bytes:
    """Returns the page with the comment after its last tag."""
    return b"%s<!-- publish %08x -->\n" % (page, zlib.crc32(page))


def zip_with_checksum(archive: bytes) -> bytes:
    """Returns the archive with the comment. It must have none yet, so that it ends in a comment length of zero."""
    comment = b"publish %08x" % zlib.crc32(archive)
    return archive[:-2] + len(comment).to_bytes(2, "little") + comment


def has_valid_checksum(data: bytes) -> bool:
    """Tells whether a file is our own output and has not been changed since."""
    if tail := _PDF_TAIL.search(data, max(len(data) - _LONGEST_PDF_TAIL, 0)):
        return pdf_with_checksum(data[: tail.start()] + data[tail.end(1) + 1 :]) == data
    if data.startswith(b"PK"):
        return zip_with_checksum(data[:-_ZIP_TAIL_SIZE] + bytes(2)) == data
    return html_with_checksum(data.rpartition(b"<!-- publish ")[0]) == data
