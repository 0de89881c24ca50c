"""Wraps finished markup in a complete web page, with its style sheet, script and fonts inside it."""

import base64
import hashlib
import re

from markupsafe import Markup

from publisher.export.html.colours import NAMED_COLOURS, BrowserColours
from publisher.export.html.fonts import WebFont, to_woff
from publisher.export.html.markup import encode_markup
from publisher.export.html.pictures import PictureStore, data_address
from publisher.export.html.stylesheet import Stylesheet


def fill_page_template(template: str, stylesheet: Stylesheet, pictures: PictureStore, **values: object) -> bytes:
    """Returns a page made from the `.html`, `.css` and `.js` templates of one name.

    Call it after all of the markup is written, since only the fonts and pictures used so far are embedded.
    """
    css = _minify(stylesheet.css(f"{template}.css", BrowserColours(stylesheet.theme.own_colours), _font_address))
    script = stylesheet.fill(f"{template}.js")
    page = stylesheet.fill(
        f"{template}.html",
        paper=NAMED_COLOURS["paper"],
        policy=_security_policy(css, script),
        style=Markup(css),
        script=Markup(script),
        symbols=pictures.symbols(),
        **values,
    )
    return encode_markup(page)


def _font_address(font: WebFont) -> str:
    return data_address("font/woff", to_woff(font.data))


def _minify(css: str) -> str:
    return re.sub(r"(?s)/\*.*?\*/|(?<=\n)\s+", "", css)


def _security_policy(css: str, script: str) -> str:
    """Returns a policy that lets a browser use only this style sheet and this script, and fetch nothing."""
    return (
        f"default-src 'none'; style-src {_hash(css)}; script-src {_hash(script)}; img-src data:; font-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


def _hash(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(encode_markup(code)).digest()).decode()}'"
