"""A book as one web page, which loads nothing."""

import base64
import hashlib
import re

from markupsafe import Markup

from publisher.document.edition import SHEET_ANCHOR, Edition
from publisher.export.html.anchors import Anchors
from publisher.export.html.blocks import BlockWriter
from publisher.export.html.colours import NAMED
from publisher.export.html.fonts import WebFont, as_woff
from publisher.export.html.inline import InlineWriter
from publisher.export.html.lists import contents_list
from publisher.export.html.markup import encoded
from publisher.export.html.matter import MatterWriter
from publisher.export.html.pictures import PictureStore, data_address
from publisher.export.html.stylesheet import Stylesheet
from publisher.richtext.inline import plain


def font_address(font: WebFont) -> str:
    return data_address("font/woff", as_woff(font.data))


def policy_for(style: str, script: str) -> str:
    """The browser is to run this style sheet and this script, and to fetch nothing."""
    own = [f"'sha256-{base64.b64encode(hashlib.sha256(encoded(code)).digest()).decode()}'" for code in (style, script)]
    return (
        f"default-src 'none'; style-src {own[0]}; script-src {own[1]}; img-src data:; font-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


def compact(css: str) -> str:
    return re.sub(r"(?s)/\*.*?\*/|(?<=\n)\s+", "", css)


def whole_page(template: str, look: Stylesheet, pictures: PictureStore, **values: object) -> bytes:
    """From the three templates of that name, once all its markup is written."""
    style = compact(look.screen_sheet(f"{template}.css", font_address))
    script = look.templates.fill(f"{template}.js")
    page = look.templates.fill(
        f"{template}.html",
        look=look,
        words=look.conventions.words,
        paper=NAMED["paper"],
        policy=policy_for(style, script),
        style=Markup(style),
        script=Markup(script),
        symbols=pictures.symbols(),
        **values,
    )
    return encoded(page)


def write_page(edition: Edition, look: Stylesheet, pictures: PictureStore) -> bytes:
    book, anchors, words = edition.book, Anchors(), look.conventions.words
    text = InlineWriter(look, anchors, pictures)
    blocks = BlockWriter(text)
    matter = MatterWriter(edition, blocks)
    anchors.gather((matter.before, book.blocks, matter.after))
    anchors.add(SHEET_ANCHOR)
    body = matter.front(with_picture=True) + blocks.write(book.blocks) + matter.back()
    menu, title = contents_list(text, edition.menu), text.write(book.title, "section")
    look.note("label", "".join([words["contents"], words["index"]]))
    return whole_page(
        "html/page",
        look,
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
