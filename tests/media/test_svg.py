import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from publisher import limits
from publisher.errors import Fault, UserError
from publisher.media.svg.budget import SvgBudget
from publisher.media.svg.path_data import parse_path
from tests.media.vectors import (
    ALL_RED,
    DRAWINGS,
    DRAWINGS_AS_VIEWERS_AGREE,
    HALF,
    PINK,
    PNG_ADDRESS,
    RED,
    WHITE,
    assert_sides,
    everything_in,
    in_a_book,
    png,
    svg,
    written,
)
from tests.support import run, write_files


@pytest.mark.parametrize(("body", "left", "right"), DRAWINGS, ids=range(len(DRAWINGS)))
def test_an_svg_is_drawn(body, left, right):
    art = svg(body)
    assert art.content.notices == ()
    assert_sides(art, left, right)


def warnings_and_page(drawing):
    write_files("game", {"art.svg": drawing})
    return in_a_book("art.svg")


@pytest.mark.parametrize("case", DRAWINGS_AS_VIEWERS_AGREE)
def test_an_svg_in_a_book_is_as_a_viewer_draws_it(case):
    body, left, right = DRAWINGS_AS_VIEWERS_AGREE[case]
    assert warnings_and_page(f'<svg viewBox="0 0 100 100">{body}</svg>') == ([], [left, right])


def test_an_svg_may_give_its_namespaces_any_prefix():
    spaces = 'xmlns:ns0="http://www.w3.org/2000/svg" xmlns:ns1="http://www.w3.org/1999/xlink" xmlns:ns2="urn:other"'
    body = '<ns0:rect id="a" width="50" height="100" fill="red"/><ns0:use x="50" ns2:href="#b" ns1:href="#a"/>'
    assert warnings_and_page(f'<ns0:svg {spaces} viewBox="0 0 100 100">{body}</ns0:svg>') == ([], [RED, RED])


def test_text_from_right_to_left_ends_where_it_is_anchored_and_is_named():
    text = '<text x="50" y="90" font-size="190" font-family="sans-serif" fill="red" direction="rtl">I</text>'
    (warning,), colours = warnings_and_page(f'<svg viewBox="0 0 100 100">{text}</svg>')
    assert ("direction: rtl" in warning, colours) == (True, [RED, WHITE])


def test_any_of_a_parts_languages_may_be_english():
    body = f"<switch>{HALF % 'fill=%r systemLanguage=%r' % ('red', 'ru, en-GB')}{ALL_RED % ''}</switch>"
    (warning,), colours = warnings_and_page(f'<svg viewBox="0 0 100 100">{body}</svg>')
    assert ("languages" in warning, colours) == (True, [RED, WHITE])


def test_what_an_svg_loses_fails_a_strict_check_at_its_line():
    write_files(".", {"art.svg": f'<svg><a href="#gate">{ALL_RED % ""}</a></svg>', "fen.md": "Mud.\n\n![](art.svg)"})
    messages = " ".join(run("check", "fen.md", "--strict", status=1).stderr.split())
    assert "fen.md:3: Warning: “art.svg” has links, which are left out. Remove them" in messages


@pytest.mark.parametrize(
    ("root", "size"),
    [
        ('width="1in" height="36pt"', (96, 48)),
        ('width="100%" viewBox="5 5 30 20"', (30, 20)),
        ('height="40" viewBox="0,0,30,20"', (60, 40)),
        ("", (50, 100)),
    ],
)
def test_an_svg_has_a_size(root, size):
    art = svg(HALF % "", root)
    assert art.is_vector
    assert (art.width, art.height) == pytest.approx(size)


def test_an_illustrator_doctype_opens():
    doctype = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY st0 "fill:red;">]>'
    assert_sides(svg(HALF % 'style="&st0;"', before=doctype), RED, WHITE)


def test_images_come_only_from_the_folder():
    write_files(".", {"secret.png": png(), "game/art/p.png": png()})
    Path("game/link.png").symlink_to(Path("secret.png").absolute())
    assert_sides(svg('<image width="100" href="art/p.png"/>'), PINK, WHITE)
    for address in ("../secret.png", "%2e%2e/secret.png", "link.png", Path("secret.png").absolute().as_uri()):
        art = svg(f'<image width="100" href="{address}"/>')
        assert "outside the game's folder" in art.content.notices[0].message
        assert_sides(art, WHITE, WHITE)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<script>go()</script>", "script"),
        ('<g onload="go()"/>', "script"),
        ('<use href="other.svg#a"/>', "outside itself"),
        ('<image href="gone.png"/>', "missing"),
        ('<style>@import "other.css";</style>', "style sheet"),
        (HALF % 'filter="url(#blur)"', "filter"),
        ('<path d="M0 0L5 5L NaN 4"/>', "mistake"),
        ("<text>地図</text>", "no shipped font"),
        ('<text font-family="Papyrus">Map</text>', "Papyrus"),
        (HALF % 'style="rotate:9deg"', "rotate: 9deg"),
        ("<style>svg{--ink:red}</style>", "--ink"),
        (HALF % 'transform="rotateX(9)"', "rotateX"),
        (HALF % 'pathLength="9" stroke-dasharray="1"', "pathLength"),
        ('<switch><g systemLanguage="fr"/></switch>', "languages"),
        ('<text><tref href="#a"/></text>', "tref"),
        ('<g filter="url(#flood)"/>', "filter"),
        ('<text><a href="https://example.org">Map</a></text>', "links"),
        ("<switch><foreignObject>The whole label</foreignObject><text>The wh…</text></switch>", "HTML"),
        ("<style>@layer base{rect{fill:red}}</style>", "@layer"),
        ("<style>g{ &amp; rect{fill:red}}</style>", "styles within styles"),
        ('<style media="screen">g{fill:red}</style>', "certain media"),
        (HALF % 'style="-webkit-mask:url(#m)"', "-webkit-mask"),
        ("<solidcolor/>", "<solidcolor>"),
        ('<include xmlns="http://www.w3.org/2001/XInclude" href="b.svg"/>', "<include>"),
        (HALF % 'style="corner-shape:scoop"', "corner-shape: scoop"),
        (HALF % 'x="9vw"', "x: 9vw"),
        (HALF % 'style="x:9px"', "x: 9px"),
        (HALF % 'stroke-linejoin="arcs"', "arcs"),
        (HALF % 'clip-path="circle()"', "circle()"),
        (HALF % 'vector-effect="non-scaling-stroke"', "non-scaling-stroke"),
        (HALF % 'fill="context-fill"', "context-fill"),
        (HALF % 'opacity="inherit"', "opacity: inherit"),
        ('<g text-decoration="underline"><text>Map</text></g>', "underline"),
        ('<text style="font:small-caps 9px serif">Map</text>', "small-caps"),
        ('<text><tspan baseline-shift="super"><tspan>2</tspan></tspan></text>', "raised"),
        ('<path id="p" d="M0 0H9"/><text><textPath href="#p">Long river</textPath></text>', "end of its path"),
        (f'<clipPath id="c"><g>{HALF % ""}</g></clipPath>' + ALL_RED % 'clip-path="url(#c)"', "group in a clipping"),
        ("<foreignObject>Map</foreignObject>", "HTML"),
    ],
)
def test_what_is_left_out_of_an_svg_gets_a_warning(body, expected):
    [(message, cure)] = svg(body).content.notices
    assert expected in message
    assert cure


def multiplying(template, levels):
    return '<path id="a0" d="M0 0H9V9"/>' + "".join(template.format(n + 1, n) for n in range(levels))


REFUSED = {
    "copies": ("repeats its parts", multiplying('<g id="a{0}">' + '<use href="#a{1}"/>' * 10 + "</g>", 12), ""),
    "chain": ("nested", multiplying('<use id="a{0}" href="#a{1}"/>', 500), ""),
    "depth": ("nested", "<g>" * 5000 + "</g>" * 5000, ""),
    "cycle": ("contains itself", '<g id="a"><use href="#a"/></g>', ""),
    "mask cycle": ("contains itself", '<mask id="m">' + HALF % 'mask="url(#m)"' + '</mask><use href="#half"/>', ""),
    "own file": ("nested", '<image href="a.svg"/>', ""),
    "infinite": ("number", '<circle r="1e999"/>', ""),
    "entities": ("entities", "&b;", '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'),
    "many entities": ("entities", "", "<!DOCTYPE svg [" + "".join(f'<!ENTITY a{n} "">' for n in range(201)) + "]>"),
    "long entity": ("entities", "&a;" * 5000, f'<!DOCTYPE svg [<!ENTITY a "{"x" * 5000}">]>'),
    "outside entity": ("another file", "&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "secret.txt">]>'),
    "letters": ("letters", f"<text>{'a' * 30_000}</text>", ""),
    "unclosed": ("not a readable SVG", "<g>", ""),
}


@pytest.mark.parametrize("case", REFUSED)
def test_an_svg_is_refused(case):
    expected, body, before = REFUSED[case]
    with pytest.raises(Fault, match=expected):
        svg(body, before=before)


@pytest.mark.parametrize(
    ("limit", "body", "expected"),
    [
        ("SVG_ELEMENTS", "<defs>" + "<g/>" * 101 + "</defs>", "100 elements"),
        (
            "SVG_ELEMENTS",
            '<g id="a">' + "<g/>" * 40 + '</g><use href="#a" fill="red"/><use href="#a"/>',
            "100 elements",
        ),
        ("SVG_SEGMENTS", f'<path d="M0 0{"h1v1" * 51}"/>', "100 lines"),
        ("SVG_SEGMENTS", f'<path d="M0 0{" 1 1" * 101}"/>', "100 lines"),
        ("SVG_STYLE_LENGTH", f"<style>{'g{fill:red}' * 10}</style>", "100 characters"),
        ("PICTURE_BYTES", " " * 101, "is over"),
        ("PICTURE_PIXELS", f'<image href="{PNG_ADDRESS}"/>', "megapixels"),
        ("VECTOR_SIDE", '<rect width="101" height="1"/>', "too large"),
    ],
    ids=range(8),
)
def test_an_svg_has_limits(monkeypatch, limit, body, expected):
    svg(body, root="")
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(Fault, match=expected):
        svg(body, root="")


@pytest.mark.parametrize(
    ("data", "kinds", "numbers"),
    [
        ("m1 2 3-4-1,1z l1 1", "MLLZML", (1, 2, 4, -2, 3, -1, 1, 2, 2, 3)),
        ("M.5.5 1e-1-2E+1H3 4v1", "MLLLL", (0.5, 0.5, 0.1, -20, 3, -20, 4, -20, 4, -19)),
        ("M0 0c1 1 2 1 3 0s2-1 3 0", "MCC", (0, 0, 1, 1, 2, 1, 3, 0, 4, -1, 5, -1, 6, 0)),
        ("M0 0Q3 3 6 0T12 0", "MCC", (0, 0, 2, 2, 4, 2, 6, 0, 8, -2, 10, -2, 12, 0)),
        ("M0 0L1 1 2L3 3", "ML", (0, 0, 1, 1)),
        ("L1 1", "", ()),
    ],
)
def test_path_data_is_read(data, kinds, numbers):
    outline = parse_path(data, SvgBudget("a.svg"))
    assert outline.kinds == kinds
    assert outline.numbers == pytest.approx(numbers)


def test_a_tiny_number_is_written_with_no_exponent():
    assert "0.00000004" in everything_in(written(svg('<path d="M4e-8 0H9V9"/>')))


def test_a_script_and_a_link_stay_out_of_the_book():
    art = svg(f'<script>secret()</script><a href="javascript:secret()" onclick="secret()">{ALL_RED % ""}</a>')
    assert "secret" not in everything_in(written(art))
    assert_sides(art, RED, RED)


def test_too_many_notices_end_by_saying_so():
    notices = svg("".join(f'<use href="{number}.svg#a"/>' for number in range(99))).content.notices
    assert len(notices) < 30
    assert "has more" in notices[-1].message


def test_odd_values_in_an_svg_are_never_a_bug():
    random = Random(0)
    odd = [
        "",
        "0",
        "-1",
        "1e-40",
        "1e11",
        "nan",
        "50%",
        "none",
        "url(#g)",
        "url(#p)",
        "#half",
        "scale(0)",
        "rgb(",
        "0 0",
    ]
    body = "".join(body for body, _, _ in DRAWINGS[:-1])
    spans = [match.span(1) for match in re.finditer('="([^"]*)"', body)]
    for _ in range(20):
        changed = body
        for start, end in sorted(random.sample(spans, 12), reverse=True):
            changed = changed[:start] + random.choice(odd) + changed[end:]
        with suppress(Fault, UserError):
            written(svg(changed))
