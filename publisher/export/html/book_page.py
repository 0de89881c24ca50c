"""Writes a book as one web page that loads nothing from elsewhere."""

from publisher.document.edition import SHEET_ANCHOR, Edition
from publisher.export.html.anchors import Anchors
from publisher.export.html.blocks import BlockWriter
from publisher.export.html.contents_and_index import contents_list
from publisher.export.html.front_and_back_matter import MatterWriter
from publisher.export.html.inline import InlineWriter
from publisher.export.html.page_template import fill_page_template
from publisher.export.html.pictures import PictureStore
from publisher.export.html.stylesheet import Stylesheet
from publisher.richtext.inline import plain


def write_book_page(edition: Edition, stylesheet: Stylesheet, pictures: PictureStore) -> bytes:
    book, anchors, words = edition.book, Anchors(), stylesheet.conventions.words
    text = InlineWriter(stylesheet, anchors, pictures)
    blocks = BlockWriter(text)
    matter = MatterWriter(edition, blocks, has_cover_design=True)
    anchors.gather((matter.front_nodes, book.blocks, matter.back_nodes))
    anchors.add(SHEET_ANCHOR)
    body = matter.front() + blocks.write(book.blocks) + matter.back()
    menu, title = contents_list(text, edition.menu), text.write(book.title, "section")
    stylesheet.record_text("label", "".join([words["contents"], words["index"]]))
    return fill_page_template(
        "html/page",
        stylesheet,
        pictures,
        name=book.title,
        edition=edition,
        description=plain(book.opening.subtitle),
        title=title,
        body=body,
        menu=menu,
        index=edition.index and anchors.address(f"#{edition.index.anchor}"),
        odds=[[(total, float(f"{chance:.9g}")) for total, chance in odds] for odds in blocks.tables.odds],
    )
