import io
import re
import zlib
from contextlib import suppress
from random import Random

import pypdf
import pytest
from PIL import Image

from publisher import limits
from publisher.errors import Fault
from tests.media.vectors import (
    BLUE,
    DRAWINGS,
    FORM,
    LEFT_RED,
    PINK,
    RED,
    WHITE,
    assert_sides,
    everything_in,
    in_a_book,
    pdf,
    picture,
    svg,
    written,
)
from tests.support import write_files


@pytest.mark.parametrize(
    ("entries", "size", "left", "right"),
    [
        ("", (100, 100), RED, WHITE),
        ("/Rotate 180/UserUnit 2", (200, 200), WHITE, RED),
        ("/CropBox[30 0 70 900]", (40, 100), RED, WHITE),
    ],
)
def test_a_page_is_cropped_and_turned(entries, size, left, right):
    art = pdf(LEFT_RED, entries)
    assert (art.width * 0.75, art.height * 0.75) == pytest.approx(size)
    assert_sides(art, left, right)


def test_a_quarter_turn_is_clockwise():
    assert_sides(pdf(b"1 0 0 rg 0 0 100 50 re f", "/Rotate 90"), RED, WHITE)
    assert_sides(pdf(b"1 0 0 rg 0 0 100 50 re f", "/Rotate -90"), WHITE, RED)


def test_pages_are_chosen_by_number():
    assert pdf(LEFT_RED).key == picture("./a.pdf#page=1").key
    for name, expected in (("a.pdf#page=2", "no page 2"), ("a.pdf#page=0", "does not name a page")):
        with pytest.raises(Fault, match=expected):
            picture(name)


def test_only_what_draws_is_copied():
    action = "<</S/JavaScript/JS(secret)>>"
    art = pdf(
        b"%secret\n/P<</MCID 0/Alt(secret \\) Q)>>BDC /A Do /B Do /C Do EMC",
        f"/AA<</O{action}>>/Annots[<</Subtype/Text/Contents(secret)>>]"
        "/Resources<</XObject<</A 1 0 R/B 2 0 R/C 3 0 R/Unused 4 0 R>>>>",
        [
            (b"/P<</MCID 1>>BDC " + LEFT_RED, f"{FORM}/Metadata 4 0 R/StructParents 0/Ref<</F(secret)>>/G{action}"),
            (b"secret", "/Subtype/PS"),
            (b"", "/Subtype/Image/F(secret)"),
            (b"(secret)Tj", FORM),
        ],
    )
    assert not re.search("secret|MCID|BDC|EMC|JavaScript|StructParents", everything_in(written(art)))
    assert len(art.content.notices) == 4
    assert_sides(art, RED, WHITE)


def test_saved_states_are_balanced():
    code = zlib.decompress(pdf(b"Q Q q (Q) Tj BI /W 3/H 1/BPC 8/CS/G ID  Q  EI q 0 0 m").content.page.objects[-2].data)
    assert [line for line in code.splitlines() if line in (b"q", b"Q")] == [b"q", b"q", b"Q", b"Q"]
    assert b"ID  Q  EI" in code


def test_a_hidden_layer_stays_hidden():
    code = LEFT_RED + b"/OC/L BDC 0 0 1 rg 0 0 100 100 re f EMC"
    catalog = "/OCProperties<</OCGs[1 0 R]/D<</OFF[1 0 R]>>>>"
    assert_sides(pdf(code, "/Resources<</Properties<</L 1 0 R>>>>", ["<</Type/OCG/Name(GM)>>"], catalog), RED, WHITE)


def test_a_font_that_is_not_embedded_gets_a_warning():
    art = pdf(b"BT/F 9 Tf(a)Tj ET", "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>")
    assert "Helvetica" in art.content.notices[0].message


def test_a_pdf_is_refused(monkeypatch):
    def calling(number):
        return f"/Resources<</XObject<</A {number} 0 R>>>>"

    monkeypatch.setattr(limits, "PDF_CODE_BYTES", 10**6)
    monkeypatch.setattr(limits, "PDF_BYTES", 10**6)
    bomb = zlib.compress(zlib.compress(bytes(2 * 10**6)))
    for expected, parts in [
        ("contains itself", [(b"/A Do", FORM + calling(1))]),
        ("nested", [(b"/A Do", FORM + calling(n + 2)) for n in range(80)]),
        ("repeats its parts", [(b"/A Do " * 10, FORM + calling(n + 2)) for n in range(12)]),
        ("unpacks", [(bomb, f"{FORM}/Filter[/FlateDecode/FlateDecode]")]),
        ("unpacks", [(bomb, "/Subtype/Image/Filter[/FlateDecode/FlateDecode]")]),
        ("megapixels", [(b"", "/Subtype/Image/Width 90000/Height 90000")]),
    ]:
        with pytest.raises(Fault, match=expected):
            pdf(b"/A Do", calling(1), parts)


def lock(password, algorithm):
    writer = pypdf.PdfWriter(clone_from=pdf(LEFT_RED).path)
    writer.encrypt(password, "owner", algorithm=algorithm)
    writer.write("game/locked.pdf")


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_a_pdf_with_only_an_owners_password_opens_as_in_a_viewer(algorithm):
    lock("", algorithm)
    assert in_a_book("locked.pdf") == ([], [RED, WHITE])


def test_a_pdf_that_needs_a_password_is_refused():
    lock("key", "RC4-128")
    with pytest.raises(Fault, match="needs a password"):
        picture("locked.pdf")


BY_ITS_USAGE = "/AS[<</Event/View/Category[/View]/OCGs[1 0 R]>>]"


@pytest.mark.parametrize(
    ("usage", "settings", "right", "is_named"),
    [
        ("/View<</ViewState/OFF>>", BY_ITS_USAGE, WHITE, False),
        ("/View<</ViewState/ON>>", f"/OFF[1 0 R]{BY_ITS_USAGE}", BLUE, False),
        ("/View<</ViewState/OFF>>", "", WHITE, True),
        ("/View<</ViewState/ON>>", "/OFF[1 0 R]", WHITE, True),
        ("/View<</ViewState/OFF>>/Print<</PrintState/ON>>", BY_ITS_USAGE, WHITE, True),
        ("/Print<</PrintState/OFF>>", "", BLUE, True),
        ("/Zoom<</min 4>>", "", BLUE, True),
        ("/CreatorInfo<</Subtype/Artwork>>", "", BLUE, False),
    ],
)
def test_a_layer_follows_its_usage_and_one_that_viewers_differ_on_is_named(usage, settings, right, is_named):
    code, layer = LEFT_RED + b"/OC/L BDC 0 0 1 rg 50 0 50 100 re f EMC", f"<</Type/OCG/Name(GM)/Usage<<{usage}>>>>"
    pdf(code, "/Resources<</Properties<</L 1 0 R>>>>", [layer], f"/OCProperties<</OCGs[1 0 R]/D<<{settings}>>>>")
    warnings, colours = in_a_book("a.pdf")
    assert (colours, ["book.md:3: “a.pdf” has a layer" in warning for warning in warnings]) == (
        [RED, right],
        [True] * is_named,
    )


def test_a_pages_links_are_named():
    pdf(LEFT_RED, "/Annots[<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(https://example.org)>>>>]")
    (warning,), _ = in_a_book("a.pdf")
    assert "book.md:3: “a.pdf” has links, which are left out." in warning


def test_a_damaged_pdf_is_never_a_bug():
    random, source = Random(0), written(svg("".join(body for body, _, _ in DRAWINGS[12:19])))
    pypdf.PdfWriter(clone_from=io.BytesIO(source)).write(plain := io.BytesIO())
    for _ in range(20):
        data = bytearray(plain.getvalue())
        for _ in range(4):
            data[random.randrange(len(data))] = random.choice(b"/[]<>( 019R")
        write_files("game", {"a.pdf": bytes(data)})
        with suppress(Fault):
            written(picture("a.pdf"))


@pytest.mark.parametrize(
    ("limit", "most", "expected"),
    [
        ("PDF_TOKENS", 100, "100 instructions"),
        ("PDF_OBJECTS", 2, "2 objects"),
        ("VECTOR_SIDE", 100, "too large"),
        ("PICTURE_BYTES", 100, "is over"),
    ],
)
def test_a_page_has_limits(monkeypatch, limit, most, expected):
    pdf(b"q " * 101 + b"/A Do", "/Resources<</XObject<</A 1 0 R>>>>", [(b"", FORM)])
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(Fault, match=expected):
        picture("a.pdf")


def test_attachments_and_the_files_own_scripts_stay_behind():
    script = "<</S/JavaScript/JS(secret)>>"
    art = pdf(
        LEFT_RED,
        "/AF[2 0 R]/Annots[<</Subtype/FileAttachment/FS 2 0 R>><</Subtype/Link/A<</S/Launch/F(secret)>>>>]",
        [(b"secret", "/Type/EmbeddedFile"), "<</Type/Filespec/F(secret)/EF<</F 1 0 R>>>>"],
        f"/OpenAction{script}/Names<</EmbeddedFiles<</Names[(a)2 0 R]>>/JavaScript<</Names[(a){script}]>>>>",
    )
    assert "secret" not in everything_in(written(art))
    assert any("script" in notice.message for notice in art.content.notices)


def test_a_stream_that_lies_in_another_file_is_not_drawn():
    art = pdf(b"/A Do", "/Resources<</XObject<</A 1 0 R>>>>", [(LEFT_RED, f"{FORM}/F(other.pdf)")])
    assert "another file" in art.content.notices[0].message
    assert_sides(art, WHITE, WHITE)


def test_packed_objects_are_limited_all_together(monkeypatch):
    pdf(LEFT_RED, parts=[f"({'a' * 200})"] * 1200)
    monkeypatch.setattr(limits, "PICTURE_BYTES", 100_000)
    with pytest.raises(Fault, match="too tangled"):
        picture("a.pdf")


def test_a_page_keeps_its_transparency():
    assert_sides(pdf(b"/G gs " + LEFT_RED, "/Resources<</ExtGState<</G<</ca .5>>>>>>"), PINK, WHITE)


def test_a_jpeg_in_a_page_is_limited_by_its_own_size_whatever_the_page_says(monkeypatch):
    def page_with(jpeg):
        entries = "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"
        return pdf(b"/A Do", "/Resources<</XObject<</A 1 0 R>>>>", [(jpeg, entries)])

    Image.new("RGB", (20, 10)).save(file := io.BytesIO(), "JPEG")
    assert page_with(file.getvalue()).content.page.pixels == 200
    with pytest.raises(Fault, match=r"a\.pdf \(an image in it\)” is not a readable"):
        page_with(b"\xff\xd8\xff")
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 199)
    with pytest.raises(Fault, match=r"a\.pdf \(an image in it\)” is over"):
        page_with(file.getvalue())
