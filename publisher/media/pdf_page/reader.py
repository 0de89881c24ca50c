"""Opens a PDF within limits, and copies one of its pages as a form XObject that can be placed in a book."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pypdf import PageObject, PdfReader
from pypdf.errors import LimitReachedError, PyPdfError
from pypdf.generic import StreamObject

from publisher import limits
from publisher.errors import Fault, quote
from publisher.media.geometry import Matrix, Rect
from publisher.media.notices import LINKS_LEFT_OUT, PictureNotice
from publisher.media.pdf_page.form_fields import fields_of
from publisher.media.pdf_page.object_copier import ObjectCopier
from publisher.media.pdf_page.page import FormField, PdfPage
from publisher.media.pdf_page.streams import SIMPLIFY, as_list, entry, unpacking_at_most

# Without a handler, pypdf prints each flaw that it mends.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

# Any object may be of the wrong type, which pypdf does not check.
_PYPDF_ERRORS = (
    PyPdfError, OSError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, AssertionError,
    RuntimeError, EOFError,
)  # fmt: skip
_QUARTER_TURN_MATRICES = (Matrix(), Matrix(0, -1, 1, 0, 0, 1), Matrix(-1, 0, 0, -1, 1, 1), Matrix(0, 1, -1, 0, 1, 0))
# A form inherits the graphics state of the page that it is put on, but a page expects the default state.
_FRESH_STATE = "0 g 0 G 1 w 0 J 0 j 10 M [] 0 d 0 Tc 0 Tw 100 Tz 0 TL 0 Tr 0 Ts"


def read_page(path: Path, number: int, with_fields: bool = False) -> tuple[PdfPage, tuple[PictureNotice, ...]]:
    """Returns a copy of a page, counted from 1, and notices of what is left out of it."""
    name = quote(path.name)
    with opened(path) as reader:
        if number > (count := len(reader.pages)):
            raise Fault(f"{name} has no page {number}.", f"Its last page is {count}." if count else "Export it again.")
        return _copy_page(reader.pages[number - 1], reader, path.name, with_fields)


def read_fields(path: Path) -> list[tuple[FormField, ...]]:
    """Returns the form fields of each page of a PDF."""
    name = quote(path.name)
    with opened(path) as reader:
        if len(reader.pages) > limits.BOOK_PAGES:
            raise Fault(f"{name} has more than {limits.BOOK_PAGES:,} pages.", "Save the sheet's pages by themselves.")
        pages, count = [], 0
        for page in reader.pages:
            pages.append(fields_of(page, _to_unit_square(page), name))
            count += len(as_list(entry(page, "/Annots")))
            if count > limits.FORM_FIELDS * limits.SHEET_PAGES:
                raise LimitReachedError
        return pages


@contextmanager
def opened(path: Path) -> Iterator[PdfReader]:
    """Opens a PDF. Whatever pypdf raises inside the `with` becomes a fault that names the file."""
    name = quote(path.name)
    try:
        with unpacking_at_most(limits.PICTURE_BYTES):
            reader = PdfReader(io.BytesIO(path.read_bytes()))
            if reader.is_encrypted and not reader.decrypt(""):  # an owner's password alone does not stop a viewer
                raise Fault(f"{name} needs a password to open.", "Save a copy with no password.")
            _check_object_streams(reader)
            yield reader
    except LimitReachedError:
        raise Fault(f"{name} is too large or too tangled inside.", SIMPLIFY) from None
    except _PYPDF_ERRORS:
        raise Fault(f"{name} is not a readable PDF.", "Export it again.") from None


def _check_object_streams(reader: PdfReader) -> None:
    """Limits the size of all object streams together, since pypdf limits only each one."""
    size = 0
    for number in {number for number, _ in reader.xref_objStm.values()}:
        stream = reader.get_object(number)
        size += len(stream.get_data()) if isinstance(stream, StreamObject) else 0
        if size > limits.PICTURE_BYTES:
            raise LimitReachedError


def _visible_box(page: PageObject) -> Rect:
    """Returns the part of a page's crop box that lies on the paper."""
    boxes = [[float(side) for side in box] for box in (page.mediabox, page.cropbox)]
    left, bottom = [max(min(box[axis], box[axis + 2]) for box in boxes) for axis in (0, 1)]
    right, top = [min(max(box[axis], box[axis + 2]) for box in boxes) for axis in (0, 1)]
    return Rect(left, bottom, right - left, top - bottom)


def _quarter_turns(page: PageObject) -> int:
    return int(entry(page, "/Rotate", 0)) // 90 % 4


def _to_unit_square(page: PageObject) -> Matrix:
    return _visible_box(page).from_unit_square.inverse().then(_QUARTER_TURN_MATRICES[_quarter_turns(page)])


def _copy_page(
    page: PageObject, reader: PdfReader, file_name: str, with_fields: bool
) -> tuple[PdfPage, tuple[PictureNotice, ...]]:
    name, box, turns = quote(file_name), _visible_box(page), _quarter_turns(page)
    scale = float(entry(page, "/UserUnit", 1)) * 96 / 72
    width, height = (box.height * scale, box.width * scale) if turns % 2 else (box.width * scale, box.height * scale)
    if not box.has_area or not all(0.01 <= side <= limits.VECTOR_SIDE for side in (width, height)):
        raise Fault(f"{name} has a page with no size, or too large a one.", "Export it again at the size of paper.")
    resources = entry(page, "/Resources")
    copier = ObjectCopier(file_name, reader.root_object, resources)
    fields = fields_of(page, _to_unit_square(page), name) if with_fields else ()
    _warn_of_omissions(copier, page, reader, keeps_fields=with_fields, has_fields=bool(fields))
    bounds = " ".join(f"{side:.4f}" for side in (*box.corners[0], *box.corners[2]))
    matrix = " ".join(f"{part:.12f}" for part in _to_unit_square(page))
    # A page is a layer by itself, so what blends on it does not blend with the book's page.
    space = copier.copy(entry(entry(page, "/Group"), "/CS"))
    group = ("/Group<</S/Transparency/I true", *(("/CS", *space) if space else ()), ">>")
    entries = (f"/Subtype/Form/BBox[{bounds}]", *(group if "/Group" in page else ()))
    form = copier.add_code(copier.read_code(as_list(entry(page, "/Contents"))), resources, entries)
    if copier.layers.has_conditional:
        cure = "Delete the layer or flatten the file, so that it prints as you mean."
        copier.warn("has a layer that shows only in print, on screen, or for some zooms, languages or viewers", cure)
    # PDFium misplaces soft masks in a form that has a /Matrix, so another form places this one.
    placing_code = f"{_FRESH_STATE} {matrix} cm /Page Do".encode()
    copier.add(("/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject<</Page", *form, ">>>>"), placing_code)
    return PdfPage(width, height, tuple(copier.objects), copier.streams.pixels, fields), tuple(copier.notices)


def _warn_of_omissions(
    copier: ObjectCopier, page: PageObject, reader: PdfReader, *, keeps_fields: bool, has_fields: bool
) -> None:
    """Warns of the links, comments, fields and scripts that a page has and its copy will not."""
    kinds = [entry(annotation, "/Subtype") for annotation in as_list(entry(page, "/Annots"))]
    if "/Link" in kinds:
        copier.warn(*LINKS_LEFT_OUT)
    accounted_for = ("/Link", "/Popup", "/Widget") if keeps_fields else ("/Link", "/Popup")
    if any(kind not in accounted_for for kind in kinds):
        copier.warn("has comments or form fields, which are left out", "To keep their look, print it to a new PDF.")
    names, action = entry(reader.root_object, "/Names"), entry(reader.root_object, "/OpenAction")
    has_script = "/AA" in page or entry(names, "/JavaScript") is not None or entry(action, "/S") == "/JavaScript"
    if has_script and not has_fields:  # a form's scripts only do its sums, which the game's formulas do instead
        copier.warn("has a script, which is left out", "Print it to a new PDF.")
