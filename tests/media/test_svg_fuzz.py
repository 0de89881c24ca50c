"""Made-up SVGs, sensible and senseless: each is drawn or refused, in work that grows no faster than the file."""

import os
from contextlib import suppress
from random import Random
from xml.sax.saxutils import quoteattr

import pytest

import publisher
from tests.media.vectors import PNG_ADDRESS, drawn
from tests.support import calls_made, write_files

SEEDS = range(int(os.environ.get("PUBLISH_TEST_DRAWINGS", "6")))
CONTAINERS = (
    "g g a svg symbol switch defs marker mask clipPath pattern linearGradient radialGradient text tspan textPath"
)
LEAVES = "path path rect rect circle ellipse line polyline polygon use use image stop stop style text filter"
NUMBERS = ("0", "1", "7", "40", "100", "-3", ".5", "50%", "2em", "3mm", "1e-9", "1e-40", "9e5")
ODD_VALUES = (
    "",
    " ",
    "1e12",
    "1e999",
    "nan",
    "²",
    "٣",
    "none",
    "inherit",
    "auto",
    "calc(1)",
    "var(--a,",
    "url(",
    "0 0 0",
)
PAINTS = (
    "red",
    "#12",
    "none",
    "currentColor",
    "context-fill",
    "rgb(1 2 3 / 9)",
    "hsl(9 9% 9%)",
    "url(#@)",
    "url(#@) red",
)
USUAL = {"width": "60", "height": "40", "r": "30", "d": "M0 0L50 9 9 50Z", "points": "0 0 9 50 50 9", "x2": "50"}
ATTRIBUTES = {
    "x y width height cx cy r rx ry x1 y1 x2 y2 fx fy fr refX refY markerWidth offset startOffset": NUMBERS,
    "stroke-width stroke-dashoffset stroke-miterlimit opacity stop-opacity font-size letter-spacing orient": NUMBERS,
    "stroke-dasharray viewBox points dx rotate transform-origin": ("# #", "# # # #", "#,#,#,#,#,#"),
    "d": ("M# #L# #Z", "m# #a# # # 1 0 # #z", "M# #C# # # # # #S# # # #", "M# #q# # # #t# #zl# #", "M# #Z", "M# #h#"),
    "transform gradientTransform patternTransform": ("rotate(#)", "scale(#)", "matrix(# # # # # #)", "skewX(90)"),
    "fill fill stroke stroke stop-color color": PAINTS,
    "clip-path mask marker-start marker-mid marker-end filter": ("url(#@)",),
    "href": ("#@", "#@", PNG_ADDRESS, "data:image/svg+xml,<svg><circle r='#'/></svg>", "data:;base64,=", "%00"),
    "gradientUnits patternUnits patternContentUnits maskUnits clipPathUnits": ("userSpaceOnUse", "objectBoundingBox"),
    "spreadMethod preserveAspectRatio paint-order visibility stroke-linecap text-anchor direction transform-box": (
        *("repeat", "reflect", "xMinYMax slice", "markers", "hidden", "square", "end", "rtl", "fill-box"),
    ),
}


def made_up_svg(seed):
    random, choices = Random(seed), [(name, values) for names, values in ATTRIBUTES.items() for name in names.split()]

    def value(patterns):
        pattern = random.choice(ODD_VALUES if random.random() < 0.04 else patterns)
        pattern = pattern.replace("#@", f"\0{random.randrange(12)}")
        numbers = [part + random.choice(NUMBERS[:7] * 3 + NUMBERS) for part in pattern.split("#")[:-1]]
        return ("".join(numbers) + pattern.split("#")[-1]).replace("\0", "#n")

    def declarations(count):
        return {name: value(values) for name, values in random.sample(choices, count)}

    def css():
        return ";".join(f"{name}:{text}" for name, text in declarations(3).items())

    def element(depth):
        is_container = depth < 3 and random.random() < 0.45
        tag = random.choice((CONTAINERS if is_container else LEAVES).split())
        attributes = USUAL | declarations(random.randint(0, 9)) | {"id": f"n{random.randrange(24)}"}
        attributes |= {"style": css()} if random.random() < 0.2 else {}
        attributes |= {"href": value(ATTRIBUTES["href"])} if tag in ("use", "image", "textPath") else {}
        inside = "".join(element(depth + 1) for _ in range(random.randint(0, 4) * is_container))
        if tag == "style":
            inside = f"<![CDATA[{random.choice(['*', 'g>rect', '#n1 path', ',', '>', '@media print{*'])}{{{css()}}}]]>"
        elif tag.startswith("t"):
            inside += random.choice(["Ford", " a  b ", "ß\u0301", ""])
        return f"<{tag} {' '.join(f'{name}={quoteattr(text)}' for name, text in attributes.items())}>{inside}</{tag}>"

    size = random.choice(['viewBox="0 0 100 100"', "", 'width="80"'])
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(element(0) for _ in range(8))}</svg>'


def book_of(*drawings):
    files = {f"{number}.svg": drawing for number, drawing in enumerate(drawings)}
    text = "".join(f"![]({name})\n\n" for name in files)
    return publisher.load_manuscript(write_files("work", files | {"book.md": text}) / "book.md")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_made_up_svg_is_drawn_or_refused(seed):
    for number in range(5):
        with suppress(publisher.UserError):
            book = book_of(made_up_svg(f"{seed} {number}"))
            drawn(publisher.render_book(book, paper="a6").data)
            if not number:
                publisher.render_book(book, format="html")


def numbered(count, template):
    return "".join(template.replace("@", str(number)) for number in range(count))


LINE = '<path d="M0 0L9 9" %s/>'
GROWING = {
    "shapes": lambda count: numbered(count, '<rect x="@" width="5" height="5" style="fill:#00@;zoom:@"/>'),
    "rules": lambda count: numbered(count, "<style>svg .c@{fill:red}</style>" + LINE % 'class="c@"'),
    "copies": lambda count: f'<g id="a">{LINE % "" * count}</g>' + '<use href="#a"/>' * count,
    "clips": lambda count: f'<clipPath id="c">{LINE % "" * count}</clipPath>' + LINE % 'clip-path="url(#c)"' * count,
    "stops": lambda count: (
        numbered(count, '<linearGradient id="g@"><stop/><stop offset="1" stop-color="red"/></linearGradient>')
        + numbered(count, LINE % 'fill="url(#g@)"')
    ),
    "markers": lambda count: (
        f'<marker id="m">{LINE % ""}</marker><path d="M0 0{"l1 1" * count}" marker-mid="url(#m)"/>'
    ),
    "text on a path": lambda count: (
        f'<path id="p" d="M0 0{"q9 9 19 0" * count}"/>'
        f'<text><textPath href="#p">{"<tspan>a</tspan>" * count}</textPath></text>'
    ),
    "namespaces": lambda count: numbered(count, '<g xmlns:n@="urn:@"><n@:note/></g>'),
}


@pytest.mark.parametrize("kind", GROWING)
def test_the_work_of_an_svg_grows_with_its_length(kind):
    def work(count):
        book = book_of(f'<svg viewBox="0 0 99 99">{GROWING[kind](count)}</svg>')
        return calls_made(lambda: publisher.render_book(book, paper="a6"))

    work(1)  # imports
    least, some, many = work(1), work(25), work(100)
    assert many - least < 5 * (some - least)
