"""Writes a book as an EPUB 3 file. Its dates are fixed, so that the same book is always the same bytes."""

import io
import uuid
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from publisher.document import prose
from publisher.document.edition import SHEET_ANCHOR, Edition, walk_tree
from publisher.export.epub.chapters import chapters_of
from publisher.export.html.anchors import Anchors
from publisher.export.html.blocks import BlockWriter
from publisher.export.html.colours import EReaderColours
from publisher.export.html.contents_and_index import contents_list
from publisher.export.html.fonts import WebFont
from publisher.export.html.front_and_back_matter import MatterWriter
from publisher.export.html.inline import InlineWriter
from publisher.export.html.markup import element, encode_markup
from publisher.export.html.pictures import PictureStore, encode_raster
from publisher.export.html.stylesheet import Stylesheet
from publisher.richtext.inline import plain

if TYPE_CHECKING:
    from PIL.Image import Image

_MEDIA_TYPES = {
    "xhtml": "application/xhtml+xml",
    "ncx": "application/x-dtbncx+xml",
    "css": "text/css",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpeg": "image/jpeg",
    "ttf": "font/ttf",
    "otf": "font/otf",
}
_FRONT, _BACK = "front.xhtml", "back.xhtml"


class _ManifestItem(NamedTuple):
    """A manifest item is one file inside the book."""

    file: str
    data: bytes
    properties: str = ""

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES[self.file.rpartition(".")[2]]


class _Page(NamedTuple):
    """A page is one XHTML file of the book."""

    file: str
    title: str
    part: str  # as EPUB names the parts of a book, such as `bodymatter`
    body: Markup


def _font_file(font: WebFont) -> str:
    return f"{font.family}-{font.weight}{'-italic' if font.is_italic else ''}.{font.suffix}"


def _pages(edition: Edition, text: InlineWriter) -> Iterator[_Page]:
    """Yields the pages of the front matter, the chapters and the back matter."""
    book, blocks = edition.book, BlockWriter(text)
    matter = MatterWriter(edition, blocks, has_cover_design=False)
    chapters = {f"text-{number}.xhtml": chapter for number, chapter in enumerate(chapters_of(book.blocks), 1)}
    text.anchors.gather(matter.front_nodes, _FRONT)
    for file, chapter in chapters.items():
        text.anchors.gather(chapter.blocks, file)
    text.anchors.gather(matter.back_nodes, _BACK)
    text.anchors.add(SHEET_ANCHOR, _BACK)
    yield _Page(_FRONT, book.title, "frontmatter", matter.front())
    for file, chapter in chapters.items():
        yield _Page(file, chapter.title or book.title, "bodymatter", blocks.write(chapter.blocks, chapter.level))
    yield _Page(_BACK, book.title, "backmatter", matter.back())


def write_epub(edition: Edition, stylesheet: Stylesheet, pictures: PictureStore, cover: "Image") -> bytes:
    """Returns a book as an EPUB, with `cover` as the picture that shops and shelves show."""
    book, words = edition.book, stylesheet.conventions.words
    text = InlineWriter(stylesheet, Anchors(), pictures, is_epub=True)
    cover_image = encode_raster(cover)
    figure = book.cover and book.cover.figure
    cover_description = ". ".join(dict.fromkeys([book.title, figure.description if figure else book.title]))
    cover_file = f"cover.{cover_image.suffix}"
    cover_markup = element("img", src=cover_file, alt=cover_description, role="doc-cover")
    pages = [
        _Page("cover.xhtml", words["cover"], "cover", cover_markup),
        *(page for page in _pages(edition, text) if page.body),
    ]
    start = next((page.file for page in pages if page.part == "bodymatter"), pages[-1].file)
    top_entries = [
        (entry.title or "…", text.anchors.address(f"#{entry.anchor}")) for entry in edition.menu if entry.level == 1
    ]
    identity = "\n".join([book.title, edition.author, stylesheet.conventions.tag])
    blurb = book.cover.blurb if book.cover else None
    blurb_text = " ".join(plain(node.text) for node in walk_tree(blurb) if isinstance(node, prose.Paragraph))
    identity += "\nplayers" if edition.is_for_players else ""  # so that a library can hold both editions
    identifier = uuid.uuid5(uuid.NAMESPACE_OID, identity).urn

    def fill(name: str, **values: object) -> bytes:
        return encode_markup(stylesheet.fill(f"epub/{name}", edition=edition, start=start, **values))

    menu = contents_list(text, edition.menu) or element(
        "ol", "", element("li", "", element("a", "", book.title, href=start))
    )
    index = edition.index and text.anchors.address(f"#{edition.index.anchor}")
    stylesheet.record_text("chapter", words["contents"])
    css = stylesheet.css("epub/book.css", EReaderColours(stylesheet.theme.own_colours), _font_file)
    items = [
        *(
            _ManifestItem(page.file, fill("page.xhtml", page=page), "svg" if "<svg" in page.body else "")
            for page in pages
        ),
        _ManifestItem("nav.xhtml", fill("nav.xhtml", menu=menu, index=index), "nav"),
        _ManifestItem("toc.ncx", fill("toc.ncx", identifier=identifier, entries=top_entries or [(book.title, start)])),
        _ManifestItem("book.css", encode_markup(css)),
        _ManifestItem(cover_file, cover_image.data, "cover-image"),
        *(_ManifestItem(picture.file, picture.data) for picture in pictures.stored.values()),
        *{_font_file(font): _ManifestItem(_font_file(font), font.data) for font in stylesheet.fonts.files}.values(),
    ]
    package = fill(
        "package.opf",
        identifier=identifier,
        items=items,
        spine=[page.file for page in pages],
        cover=cover_file,
        description=blurb_text or plain(book.opening.subtitle),
        has_pictures=bool(pictures.stored),
        is_described=words["picture"] not in pictures.descriptions,
    )
    files = {"META-INF/container.xml": fill("container.xml"), "book/package.opf": package}
    return _zip_epub(files | {f"book/{item.file}": item.data for item in items})


def _zip_epub(files: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in {"mimetype": b"application/epub+zip", **files}.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # the same on any machine
            archive.writestr(entry, data, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return file.getvalue()
