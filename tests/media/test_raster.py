import io
import struct
import warnings
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps, PngImagePlugin

from publisher.errors import Fault
from publisher.media.raster import DecodedImage, decode, measure

FORMATS = ["PNG", "JPEG", "WEBP"]
RED, BLUE = (255, 0, 0), (0, 0, 255)
WHITE_POINT = (0.9642, 1, 0.8249)


def written(data):
    path = Path("art")
    path.write_bytes(data)
    return path


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **{"lossless": True} | options)
    return written(file.getvalue())


def png(width, depth, colour_type, row, height=1, after=(), **chunks):
    """Pillow cannot write most of these."""
    header = struct.pack(">IIBBxxx", width, height, depth, colour_type)
    before = [(name.encode(), data) for name, data in chunks.items()]
    parts = [(b"IHDR", header), *before, (b"IDAT", zlib.compress(b"\0" + row)), *after, (b"IEND", b"")]
    packed = [struct.pack(">I", len(d)) + n + d + struct.pack(">I", zlib.crc32(n + d)) for n, d in parts]
    return written(b"\x89PNG\r\n\x1a\n" + b"".join(packed))


def shown(pixels):
    if pixels.is_jpeg:
        return Image.open(io.BytesIO(pixels.data))
    return Image.frombytes("L" if pixels.is_grey else "RGB", (pixels.width, pixels.height), pixels.data)


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = orientation, "Secret camera"
    exif.get_ifd(0x8825)[0x12] = "Secret place"
    return exif


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def profile(space, kind=b"mntr", connection=b"XYZ ", **tags):
    tags["wtpt"] = b"XYZ \0\0\0\0" + fixed(*WHITE_POINT)
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += struct.pack(">4sII", name.encode(), start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    head = struct.pack(">I4xI4s4s4s12x4s28x", start + len(body), 0x02100000, kind, space, connection, b"acsp")
    return (head + fixed(*WHITE_POINT)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


LINEAR = b"curv" + bytes(8)
LINEAR_GREY = profile(b"GRAY", kTRC=LINEAR)
# sRGB's primaries with red and blue swapped, and no gamma.
SWAPPED = profile(
    b"RGB ",
    **dict.fromkeys(["rTRC", "gTRC", "bTRC"], LINEAR),
    rXYZ=b"XYZ \0\0\0\0" + fixed(0.1431, 0.0606, 0.7141),
    gXYZ=b"XYZ \0\0\0\0" + fixed(0.3851, 0.7169, 0.0971),
    bXYZ=b"XYZ \0\0\0\0" + fixed(0.4361, 0.2225, 0.0139),
)


def test_a_plain_picture_comes_as_its_rows():
    assert decode(png(2, 8, 2, bytes(RED + BLUE))) == DecodedImage(2, 1, False, False, bytes(RED + BLUE), None)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_upright(kind, orientation):
    image = Image.new("RGB", (64, 32), BLUE)
    image.paste(RED, (0, 0, 32, 16))
    path = saved(image, kind, exif=turned(orientation))
    with Image.open(path) as original:
        expected = ImageOps.exif_transpose(original)
    pixels = decode(path)
    assert measure(path) == pixels[:2] == ((32, 64) if orientation > 4 else (64, 32))
    for corner in [(2, 2), (2, -2), (-2, 2), (-2, -2)]:
        assert shown(pixels).getpixel(corner) == pytest.approx(expected.getpixel(corner), abs=4)


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_a_photograph_is_a_jpeg_with_no_metadata(kind):
    private = {"exif": turned(1), "comment": "Secret", "xmp": b"Secret", "icc_profile": SWAPPED}
    pixels = decode(saved(Image.new("RGB", (8, 8)), kind, lossless=False, **private))
    assert pixels.is_jpeg
    assert b"Secret" not in pixels.data
    assert [name for name, _ in shown(pixels).applist] == ["APP0"]


@pytest.mark.parametrize("kind", FORMATS)
def test_broken_metadata_is_ignored(kind):
    exif = b"Exif\0\0II*\0\x08\0\0\0\xff\xff\x01"
    path = saved(Image.new("RGB", (8, 4), (200, 100, 50)), kind, exif=exif, icc_profile=SWAPPED[:150])
    assert measure(path) == (8, 4)
    assert shown(decode(path)).getpixel((0, 0)) == pytest.approx((200, 100, 50), abs=2)


@pytest.mark.parametrize("kind", FORMATS)
def test_colours_are_converted_to_srgb(kind):
    path = saved(Image.new("RGB", (8, 8), (255, 128, 0)), kind, icc_profile=SWAPPED)
    assert shown(decode(path)).getpixel((0, 0)) == pytest.approx((0, 188, 255), abs=4)


@pytest.mark.parametrize("linear", [LINEAR_GREY, SWAPPED], ids=["grey", "colour"])
def test_grey_is_converted_and_keeps_its_alpha(linear):
    path = saved(Image.frombytes("LA", (2, 1), bytes([128, 7, 2, 255])), "PNG", icc_profile=linear)
    assert decode(path) == DecodedImage(2, 1, True, False, bytes([188, 22]), bytes([7, 255]))


def test_a_profile_for_another_kind_of_picture_is_ignored():
    assert decode(saved(Image.new("RGB", (1, 1), (9, 8, 7)), "PNG", icc_profile=LINEAR_GREY)).data == bytes([9, 8, 7])


def test_cmyk_goes_by_its_profile_if_it_has_one():
    # A press on which every ink but black gives middle grey.
    ramp, corners = bytes(range(256)), bytes([255, 128, 128, 0, 128, 128] + [128, 128, 128, 0, 128, 128] * 7)
    table = b"mft1\0\0\0\0\4\3\2\0" + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + ramp * 4 + corners + ramp * 3
    cyan = Image.new("CMYK", (8, 8), (255, 0, 0, 0))
    path = saved(cyan, "JPEG", icc_profile=profile(b"CMYK", b"prtr", b"Lab ", A2B0=table))
    assert shown(decode(path)).getpixel((0, 0)) == pytest.approx((119, 119, 119), abs=3)
    assert shown(decode(saved(cyan, "JPEG"))).getpixel((0, 0)) == pytest.approx((0, 255, 255), abs=3)


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "chunks", "data", "alpha"),
    [
        (16, 0, "8001 ffff", {}, "80 ff", None),
        (16, 0, "8001 8002", {"tRNS": "8001"}, "80 80", "00 ff"),
        (16, 4, "8001 4000 2000 ffff", {}, "80 20", "40 ff"),
        (16, 2, "100120023003 100120023004", {"tRNS": "100120023003"}, "102030 102030", "00 ff"),
        (16, 6, "1000200030008000 400050006000ffff", {}, "102030 405060", "80 ff"),
        (8, 2, "010203 010204", {"tRNS": "000100020003"}, "010203 010204", "00 ff"),
        (8, 6, "010203ff 040506ff", {}, "010203 040506", None),
        (2, 0, "60", {"tRNS": "0001"}, "55 aa", "00 ff"),
        (1, 0, "80", {"tRNS": "0001"}, "ff 00", "00 ff"),
        (8, 3, "00 01", {"PLTE": "ff0000 0000ff", "tRNS": "80"}, "ff0000 0000ff", "80 ff"),
        (1, 3, "40", {"PLTE": "ff0000 0000ff", "tRNS": "ff00"}, "ff0000 0000ff", "ff 00"),
        (8, 0, "80 ff", {"gAMA": "000186a0"}, "bc ff", None),
        (8, 0, "80 ff", {"sRGB": "00", "gAMA": "000186a0"}, "80 ff", None),
        (8, 0, "10 80", {"gAMA": "0000b18f"}, "10 80", None),
        (8, 0, "01 02", {"iCCP": "6100 00 ffff", "acTL": "00000000 00000000"}, "01 02", None),
    ],
)
def test_every_depth_and_kind_of_transparency(depth, colour_type, row, chunks, data, alpha):
    path = png(2, depth, colour_type, bytes.fromhex(row), **{name: bytes.fromhex(d) for name, d in chunks.items()})
    assert decode(path)[:6] == (2, 1, colour_type in (0, 4), False, bytes.fromhex(data), alpha and bytes.fromhex(alpha))


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    path = saved(Image.new("RGB", (1, 1), RED), kind, save_all=True, append_images=[Image.new("RGB", (1, 1), BLUE)])
    assert (measure(path), decode(path).data) == ((1, 1), bytes(RED))


def test_a_still_that_is_not_part_of_the_animation_is_passed_over():
    frame = [(b"fcTL", struct.pack(">5I6x", 0, 1, 1, 1, 0)), (b"fdAT", b"\0\0\0\1" + zlib.compress(b"\0\x63\xff"))]
    path = png(2, 8, 4, b"\1\xff\2\xff", acTL=struct.pack(">II", 1, 0), after=frame)
    assert decode(path) == DecodedImage(2, 1, True, False, b"\0\x63", b"\0\xff")


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(("size", "scaled"), [((400, 200), (40, 20)), ((1, 400), (1, 40))])
def test_a_big_picture_is_scaled_down(kind, size, scaled):
    pixels = decode(saved(Image.new("RGB", size), kind), 40)
    assert pixels[:2] == shown(pixels).size == scaled


def test_hidden_colours_do_not_bleed_in_scaling():
    pixels = decode(png(2, 8, 6, bytes([*RED, 255, *BLUE, 0])), 1)
    assert (pixels.data, pixels.alpha) == (bytes(RED), b"\x80")


@pytest.mark.parametrize("read", [measure, decode])
@pytest.mark.parametrize("side", [6400, 10_000, 2**31])
def test_too_many_pixels_are_refused(read, side):
    with pytest.raises(Fault) as caught:
        read(png(side, 8, 0, b"", height=side))
    assert (caught.value.message, caught.value.cure) == ("“art” is over 40 megapixels.", "Scale it down.")


@pytest.mark.parametrize("data", [b"", b"GIF89a", b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"RIFF\0\0\0\0WEBP"])
def test_what_is_not_a_picture_is_refused(data):
    with pytest.raises(Fault, match="“art” is not a readable PNG, JPEG or WebP"):
        measure(written(data))


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_that_is_cut_short_is_refused(kind):
    whole = saved(Image.radial_gradient("L"), kind).read_bytes()
    path = written(whole[: len(whole) // 2])
    with pytest.raises(Fault) as caught:
        decode(path)
    assert (caught.value.message, caught.value.cure) == ("“art” is damaged.", "Export it again.")


def test_a_png_whose_pixels_fail_their_checksum_is_refused():
    data = bytearray(png(1, 8, 0, b"\1").read_bytes())
    data[data.index(b"IEND") - 5] ^= 1
    with pytest.raises(Fault, match="is damaged"):
        decode(written(data))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_measuring_decodes_no_pixels(kind):
    whole = saved(Image.radial_gradient("L"), kind).read_bytes()
    assert measure(written(whole[: len(whole) // 2])) == (256, 256)


def test_a_long_comment_is_ignored_and_pillows_settings_are_put_back():
    before = PngImagePlugin.MAX_TEXT_CHUNK, list(warnings.filters)
    assert decode(png(1, 8, 0, b"\1", zTXt=b"Comment\0\0" + zlib.compress(bytes(3 * 10**6)))).data == b"\1"
    assert before == (PngImagePlugin.MAX_TEXT_CHUNK, warnings.filters)


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF"])
def test_pillows_other_formats_are_not_read(kind):
    with pytest.raises(Fault, match="is not a readable PNG, JPEG or WebP"):
        measure(saved(Image.new("RGB", (1, 1)), kind))


@settings(max_examples=80)
@given(st.sampled_from(FORMATS), st.integers(0, 2000), st.integers(0, 255))
def test_a_changed_byte_gives_a_picture_or_a_fault(kind, position, value):
    data = bytearray(saved(Image.new("RGB", (6, 4), RED), kind, exif=turned(6), icc_profile=SWAPPED).read_bytes())
    data[position % len(data)] = value
    path = written(data)
    try:
        pixels = decode(path)
    except Fault as fault:
        assert fault.message in ("“art” is damaged.", "“art” is over 40 megapixels.")
    else:
        assert shown(pixels).size == pixels[:2] == measure(path)
