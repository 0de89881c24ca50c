"""Writes an EPUB 3. The same book is the same bytes, so its dates are fixed."""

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
from publisher.export.html.fonts import WebFont
from publisher.export.html.inline import InlineWriter
from publisher.export.html.lists import contents_list
from publisher.export.html.markup import element, encoded
from publisher.export.html.matter import MatterWriter
from publisher.export.html.pictures import PictureStore, raster_of
from publisher.export.html.stylesheet import Stylesheet
from publisher.richtext.inline import plain

if TYPE_CHECKING:
    from PIL.Image import Image

_KINDS = {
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


class Item(NamedTuple):
    file: str
    data: bytes
    properties: str = ""

    @property
    def kind(self) -> str:
        return _KINDS[self.file.rpartition(".")[2]]


class _Page(NamedTuple):
    file: str
    title: str
    part: str  # of the book, as EPUB names it
    body: Markup


def _font_file(font: WebFont) -> str:
    return f"{font.family}-{font.weight}{'-italic' if font.is_italic else ''}.{font.ending}"


def _pages(edition: Edition, text: InlineWriter) -> Iterator[_Page]:
    book, blocks = edition.book, BlockWriter(text)
    matter = MatterWriter(edition, blocks)
    chapters = {f"text-{number}.xhtml": one for number, one in enumerate(chapters_of(book.blocks), 1)}
    for file, tree in {_FRONT: matter.before, **{file: one.blocks for file, one in chapters.items()}}.items():
        text.anchors.gather(tree, file)
    text.anchors.gather(matter.after, _BACK)
    text.anchors.add(SHEET_ANCHOR, _BACK)
    yield _Page(_FRONT, book.title, "frontmatter", matter.front(with_picture=False))
    for file, chapter in chapters.items():
        yield _Page(file, chapter.title or book.title, "bodymatter", blocks.write(chapter.blocks, chapter.level))
    yield _Page(_BACK, book.title, "backmatter", matter.back())


def write_epub(edition: Edition, look: Stylesheet, pictures: PictureStore, cover: "Image") -> bytes:
    book, words = edition.book, look.conventions.words
    text = InlineWriter(look, Anchors(), pictures, is_epub=True)
    front = raster_of(cover)
    figure = book.cover and book.cover.figure
    described = ". ".join(dict.fromkeys([book.title, figure.description if figure else book.title]))
    art_file = f"cover.{front.ending}"
    art = element("img", src=art_file, alt=described, role="doc-cover")
    pages = [_Page("cover.xhtml", words["cover"], "cover", art), *(one for one in _pages(edition, text) if one.body)]
    start = next((page.file for page in pages if page.part == "bodymatter"), pages[-1].file)
    top = [(entry.title or "…", text.anchors.address(f"#{entry.anchor}")) for entry in edition.menu if entry.level == 1]
    identity = "\n".join([book.title, edition.author, look.conventions.tag])
    blurb = book.cover.blurb if book.cover else None
    facts = {
        "edition": edition,
        "look": look,
        "words": words,
        "identifier": uuid.uuid5(uuid.NAMESPACE_OID, identity).urn,
        "start": start,
    }

    def filled(name: str, **more: object) -> bytes:
        return encoded(look.templates.fill(f"epub/{name}", **facts, **more))

    menu = contents_list(text, edition.menu) or element(
        "ol", "", element("li", "", element("a", "", book.title, href=start))
    )
    index = edition.index and text.anchors.address(f"#{edition.index.anchor}")
    look.note("chapter", words["contents"])
    items = [
        *(Item(page.file, filled("page.xhtml", page=page), "svg" if "<svg" in page.body else "") for page in pages),
        Item("nav.xhtml", filled("nav.xhtml", menu=menu, index=index), "nav"),
        Item("toc.ncx", filled("toc.ncx", entries=top or [(book.title, start)])),
        Item("book.css", encoded(look.reader_sheet("epub/book.css", _font_file))),
        Item(art_file, front.data, "cover-image"),
        *(Item(one.file, one.data) for one in pictures.stored.values()),
        *{_font_file(font): Item(_font_file(font), font.data) for font in look.fonts.files}.values(),
    ]
    package = filled(
        "package.opf",
        items=items,
        spine=[page.file for page in pages],
        cover=art_file,
        description=" ".join(plain(one.text) for one in walk_tree(blurb) if isinstance(one, prose.Paragraph))
        or plain(book.opening.subtitle),
        has_pictures=bool(pictures.stored),
        is_described=words["picture"] not in pictures.descriptions,
    )
    files = {"META-INF/container.xml": filled("container.xml"), "book/package.opf": package}
    return _zipped(files | {f"book/{item.file}": item.data for item in items})


def _zipped(files: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in {"mimetype": b"application/epub+zip", **files}.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # the same on any machine
            archive.writestr(entry, data, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return file.getvalue()
