"""Makes vector pictures in the folder `game`, and draws them."""

import base64
import io
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from PIL import Image

from publisher import load_manuscript, render_book
from publisher.errors import Place
from publisher.export.pdf.objects import ObjectStore
from publisher.export.pdf.pictures import PictureWriter
from publisher.media.assets import Picture
from tests.support import write_files

RED, BLUE, WHITE, PINK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (255, 127, 127)
ALL_RED = '<rect width="100" height="100" fill="red" %s/>'
HALF = '<rect id="half" width="50" height="100" %s/>'
STOPS = '<stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue" stop-opacity="%s"/>'
LEFT_RED = b"1 0 0 rg 0 0 50 100 re f "
FORM = "/Subtype/Form/BBox[0 0 100 100]"


def picture(name):
    folder = Path("game").absolute()
    return Picture(name, Place(folder / "game.yaml", 1, folder))


def svg(body, root='viewBox="0 0 100 100"', before=""):
    write_files("game", {"a.svg": f'{before}<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'})
    return picture("a.svg")


def one_page(objects, code, entries, catalog=""):
    tree, contents = objects.add(), objects.add_stream(code)
    page = objects.add(f"<</Type/Page/Parent {tree} 0 R/MediaBox[0 0 100 100]/Contents {contents} 0 R{entries}>>")
    objects.put(tree, f"<</Type/Pages/Count 1/Kids[{page} 0 R]>>")
    return objects.finish(objects.add(f"<</Type/Catalog/Pages {tree} 0 R{catalog}>>"), objects.add("<<>>"))


def pdf(code, entries="", parts=(), catalog=""):
    """`parts` are objects 1, 2 and so on. A stream is its data and its entries."""
    objects = ObjectStore()
    for part in parts:
        objects.add(part) if isinstance(part, str) else objects.add_stream(*part, compress=False)
    write_files("game", {"a.pdf": one_page(objects, code, entries, catalog)})
    return picture("a.pdf")


def written(art):
    objects = ObjectStore()
    form = PictureWriter(objects).write(art)
    return one_page(objects, b"100 0 0 100 0 0 cm /X Do", f"/Resources<</XObject<</X {form} 0 R>>>>")


def drawn(data, page=0):
    with pypdfium2.PdfDocument(data) as document:
        return document[page].render().to_pil().convert("RGB")


def assert_sides(art, left, right):
    image = drawn(written(art))
    assert [*image.getpixel((25, 50)), *image.getpixel((75, 50))] == pytest.approx([*left, *right], abs=4)


def in_a_book(name):
    """Returns the warnings of a book of one picture, and the colours a quarter in from each side of it."""
    write_files("game", {"book.md": f"Mud.\n\n![]({name}){{.page}}"})
    book = render_book(load_manuscript("game/book.md"), paper="100x100mm")
    page = drawn(book.data, 1)
    colours = [page.getpixel((page.width * quarters // 4, page.height // 2)) for quarters in (1, 3)]
    return [str(warning) for warning in book.warnings], colours


def everything_in(data):
    reader = pypdf.PdfReader(io.BytesIO(data))
    objects = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
    return str(objects) + str([pdf_object.get_data() for pdf_object in objects if hasattr(pdf_object, "get_data")])


def png():
    image = Image.new("RGBA", (40, 40))
    image.paste((255, 0, 0, 128), (0, 0, 20, 40))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


PNG_ADDRESS = f"data:image/png;base64,{base64.b64encode(png()).decode()}"
DRAWINGS = [
    ('<path d="m0 0h50v1e2H0z" fill="#f00"/>', RED, WHITE),
    ('<path d="M5 50a20 20 0 1040 0 20 20 0 10-40 0" fill="red"/>', RED, WHITE),
    ('<path d="M0 0H100V100H0zM50 0H100V100H50z" fill="red" fill-rule="evenodd"/>', RED, WHITE),
    ('<path d="M0 50H100" stroke="red" stroke-width="9" stroke-dasharray="50"/>', RED, WHITE),
    (HALF % 'fill="red" transform="rotate(180 50 50)"', WHITE, RED),
    (HALF % 'fill="red" stroke="blue" stroke-width="60" paint-order="stroke"', RED, BLUE),
    (f'<g opacity=".5" fill="red">{HALF % ""}{HALF % ""}</g>', PINK, WHITE),
    (f'<g color="red" fill="currentColor">{HALF % ""}</g><use href="#half" x="50" fill="blue"/>', RED, BLUE),
    ("<style>svg>.a{fill:red} rect{fill:blue}</style>" + HALF % 'class="a" fill="lime"', RED, WHITE),
    ("<style>*{fill:red!important}</style>" + HALF % 'style="fill:blue"', RED, WHITE),
    (HALF % 'style="fill:#f00;fill:color(display-p3 1 0 0)"', RED, WHITE),
    (
        '<rect x="23" y="48" width="40" height="40" rx="20"/><ellipse cx="60" cy="50" rx="20" ry="3" fill="#00f"/>',
        WHITE,
        BLUE,
    ),
    ('<symbol id="s" viewBox="0 0 1 1"><circle r="9" fill="red"/></symbol><use href="#s" width="50"/>', RED, WHITE),
    (f'<linearGradient id="g">{STOPS % 1}</linearGradient>' + ALL_RED % 'style="fill:url(#g)"', RED, BLUE),
    (f'<radialGradient id="g" cx=".25">{STOPS % 0}</radialGradient>' + ALL_RED % 'style="fill:url(#g)"', RED, WHITE),
    (f'<clipPath id="c">{HALF % ""}</clipPath>' + ALL_RED % 'clip-path="url(#c)"', RED, WHITE),
    (f'<clipPath id="c">{HALF % ""}<path d="M0 0V99H40V0"/></clipPath>' + ALL_RED % 'clip-path="url(#c)"', RED, WHITE),
    ('<mask id="m">' + HALF % 'fill="gray"' + "</mask>" + ALL_RED % 'mask="url(#m)"', PINK, WHITE),
    (
        '<pattern id="p" width="1" height=".2"><rect width="50" height="20" fill="red"/></pattern>'
        '<rect x="-100" width="100" height="100" fill="url(#p)" transform="translate(100)"/>',
        RED,
        WHITE,
    ),
    (
        '<marker id="m" overflow="visible"><circle r="9" fill="context-stroke"/></marker>'
        '<path d="M0 0L75 50" stroke="blue" marker-end="url(#m)"/>',
        WHITE,
        BLUE,
    ),
    (f'<switch><foreignObject requiredExtensions="x"/>{HALF % "fill=%r" % "red"}{ALL_RED % ""}</switch>', RED, WHITE),
    (f'<image width="100" xlink:href="{PNG_ADDRESS}"/>', PINK, WHITE),
    (
        '<text x="25" y="90" text-anchor="middle" font-size="120" font-family="sans-serif" fill="red">I</text>',
        RED,
        WHITE,
    ),
]
DOT = '<marker id="m" overflow="visible"><circle r="9" fill="blue"/></marker>'
LEFT = HALF % 'fill="red"'
DRAWINGS_AS_VIEWERS_AGREE = {
    "display as an attribute": (LEFT + ALL_RED % 'display="none"', RED, WHITE),
    "display in a style": (
        f'{LEFT}<g style="display:none" filter="url(#f)">{ALL_RED % "display=%r" % "inline"}</g>',
        RED,
        WHITE,
    ),
    "display in a rule": ("<style>.gm{display:none}</style>" + LEFT + ALL_RED % 'class="gm"', RED, WHITE),
    "display on a span": (
        '<text x="8" y="90" font-size="120" fill="red" font-family="sans-serif">I'
        '<tspan x="58" display="none">I</tspan></text>',
        RED,
        WHITE,
    ),
    "hidden": (LEFT + ALL_RED % 'visibility="hidden"', RED, WHITE),
    "a hidden shape has a box": (
        '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".9" height="1"/></clipPath>'
        '<g clip-path="url(#c)"><rect width="80" height="99" fill="red"/><path d="M0 0H100" visibility="hidden"/></g>',
        RED,
        RED,
    ),
    "collapsed image": (LEFT + f'<image x="60" y="40" href="{PNG_ADDRESS}" visibility="collapse"/>', RED, WHITE),
    "collapsed marker": (DOT + LEFT + '<path d="M0 0L75 50" marker-end="url(#m)" visibility="collapse"/>', RED, WHITE),
    "markers under": (
        DOT + '<path d="M25 50H0V0H99V99H0V50" fill="red" marker-start="url(#m)" paint-order="markers"/>',
        RED,
        RED,
    ),
    "markers between": (
        DOT + '<path d="M25 0V50H75V99" fill="red" stroke="red" stroke-width="4" marker-mid="url(#m)" '
        'paint-order="fill markers" stroke-dasharray="60 99"/>',
        RED,
        BLUE,
    ),
    "no markers on a rectangle": (
        DOT + '<rect x="25" y="50" width="9" height="9" fill="none" marker-start="url(#m)"/>',
        WHITE,
        WHITE,
    ),
    "a turned pattern in a turned shape": (
        '<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse" patternTransform="rotate(40)">'
        '<rect width="10" height="10" fill="red"/></pattern>'
        '<circle r="200" fill="url(#p)" transform="rotate(-40)"/>',
        RED,
        RED,
    ),
    "an empty pattern's fallback": ('<pattern id="p"/>' + HALF % 'fill="url(#p) red"', RED, WHITE),
    "a gradient's fallback on a line": (
        f'<linearGradient id="g">{STOPS % 1}</linearGradient>'
        '<path d="M0 50H50" stroke="url(#g) red" stroke-width="9"/>',
        RED,
        WHITE,
    ),
    "a gradient of another kind": (
        f'<radialGradient id="r" x2="0" y2="1">{STOPS % 1}</radialGradient><linearGradient id="g" href="#r"/>'
        + ALL_RED % 'style="fill:url(#g)"',
        RED,
        BLUE,
    ),
    "the colour beyond a gradient's end": (
        '<linearGradient id="g" x2=".5"><stop stop-color="red"/><stop offset="1" stop-color="red"/>'
        '<stop offset="1" stop-color="blue"/></linearGradient>' + ALL_RED % 'style="fill:url(#g)"',
        RED,
        BLUE,
    ),
    "blending is only a style": (LEFT + HALF % 'fill="blue" mix-blend-mode="multiply"', BLUE, WHITE),
    "another namespace": (LEFT + ALL_RED % 'xmlns="urn:other"', RED, WHITE),
    "an editor's defaults": (
        HALF % 'style="fill:red;font-stretch:condensed;-inkscape-stroke:none;solid-color:#000;filter:none;'
        'paint-order:markers fill stroke;enable-background:new;vector-effect:none" data-name="Wall" p-id="7"',
        RED,
        WHITE,
    ),
}
