"""Reads the wrapping of a PNG, JPEG or WebP file, and leaves its pixels alone.

Pillow warns about big pictures and odd metadata, and a warning can be silenced only for every thread at once. It also
refuses some files for metadata that a browser ignores. So the metadata is read here, and Pillow is never shown it.
A file that makes no sense raises ValueError or struct.error.
"""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO, Literal, NamedTuple

_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG = b"\xff\xd8"
_JFIF, _EXIF, _ICC, _ADOBE, _SCAN = 0xE0, 0xE1, 0xE2, 0xEE, 0xDA
_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_ORIENTATION = 0x0112
_PROFILE_BYTES = 16_000_000


class Header(NamedTuple):
    """The size is as stored, before any turn. The last four fields are a PNG's."""

    format: Literal["PNG", "JPEG", "WEBP"]
    width: int
    height: int
    orientation: int  # as EXIF numbers them: 1 is upright, and 5 to 8 lie on their side
    is_photo: bool
    profile: bytes = b""
    is_grey: bool = False
    depth: int = 8
    clear_colour: tuple[int, ...] = ()  # the one colour that is transparent
    gamma: float | None = None


class Still(NamedTuple):
    """A file of one still picture, and where on the canvas it goes."""

    data: bytes
    left: int = 0
    top: int = 0


def read_header(file: BinaryIO) -> Header:
    start = file.read(12)
    if start.startswith(_PNG):
        header = _png_header(file)
    elif start.startswith(_JPEG):
        header = _jpeg_header(file)
    elif start.startswith(b"RIFF") and start.endswith(b"WEBP"):
        header = _webp_header(file)
    else:
        raise ValueError("unknown format")
    if not header.width or not header.height:
        raise ValueError("no pixels")
    return header


def first_frame(file: BinaryIO, header: Header) -> Still:
    if header.format == "PNG":
        return _png_frame(file, header)
    if header.format == "JPEG":
        return _jpeg_frame(file)
    file.seek(0)
    return Still(file.read())  # Pillow does not look into a WebP's metadata


def _orientation(exif: bytes) -> int:
    """Upright, unless the tag can be read."""
    exif = exif.removeprefix(b"Exif\0\0")
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (directory,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, directory)
        for index in range(count):
            tag, kind, _, value = struct.unpack_from(f"{order}HHIH", exif, directory + 2 + 12 * index)
            if tag == _ORIENTATION:
                return int(value) if kind == 3 and 1 <= value <= 8 else 1
    except struct.error:
        return 1
    return 1


def _chunks(file: BinaryIO, *, is_png: bool) -> Iterator[tuple[bytes, int]]:
    """The name and length of each PNG or WebP chunk, with the file at the start of its contents."""
    end = file.seek(0, io.SEEK_END)
    position = 8 if is_png else 12
    while position + 8 <= end:
        file.seek(position)
        if is_png:
            length, name = struct.unpack(">I4s", file.read(8))
        else:
            name, length = struct.unpack("<4sI", file.read(8))
        yield name, min(length, end - position)  # a false length must not reserve gigabytes
        position += 8 + length + (4 if is_png else length % 2)


def _png_header(file: BinaryIO) -> Header:
    chunks = _chunks(file, is_png=True)
    if next(chunks, None) != (b"IHDR", 13):
        raise ValueError("no header")
    width, height, depth, colour_type = struct.unpack(">IIBB", file.read(10))
    header = Header("PNG", width, height, 1, is_photo=False, is_grey=colour_type in (0, 4), depth=depth)
    is_srgb = False
    for name, length in chunks:
        if name == b"IDAT":  # browsers heed no metadata after the pixels
            return header._replace(gamma=None) if is_srgb else header
        if name == b"sRGB":
            is_srgb = True
        elif name == b"gAMA" and length == 4:
            header = header._replace(gamma=int.from_bytes(file.read(4), "big") / 100_000)
        elif name == b"eXIf":
            header = header._replace(orientation=_orientation(file.read(length)))
        elif name == b"iCCP":
            header = header._replace(profile=file.read(length).partition(b"\0")[2][1:])
        elif name == b"tRNS" and (colour_type, length) in ((0, 2), (2, 6)):
            header = header._replace(clear_colour=struct.unpack(f">{length // 2}H", file.read(length)))
    raise ValueError("no pixels")


def colour_profile(header: Header) -> bytes:
    """A PNG's is compressed, and is left so until it is needed. Empty if there is none or it is broken."""
    if header.format != "PNG":
        return header.profile
    try:
        return zlib.decompressobj().decompress(header.profile, _PROFILE_BYTES)
    except zlib.error:
        return b""


def _png_frame(file: BinaryIO, header: Header) -> Still:
    """An animation may hold a still that is not one of its frames, which only programs that cannot animate show."""
    parts: dict[bytes, bytes] = {}
    still: list[bytes] = []
    moving: list[bytes] = []
    for name, length in _chunks(file, is_png=True):
        if name == b"IEND" or (name == b"fcTL" and b"fcTL" in parts):
            break
        if name in (b"IHDR", b"PLTE", b"tRNS", b"acTL", b"fcTL", b"IDAT", b"fdAT"):
            data = file.read(length)
            if file.read(4) != struct.pack(">I", zlib.crc32(name + data)):
                raise ValueError("wrong checksum")
            if name == b"IDAT":
                still.append(data)
            elif name == b"fdAT":
                moving.append(data[4:])
            else:
                parts.setdefault(name, data)
    width, height, left, top = header.width, header.height, 0, 0
    if moving and b"acTL" in parts and b"fcTL" in parts:
        width, height, left, top = struct.unpack_from(">4I", parts[b"fcTL"], 4)
        if left + width > header.width or top + height > header.height:
            raise ValueError("a frame outside the canvas")
        still = moving
    kept = {b"IHDR": struct.pack(">II", width, height) + parts[b"IHDR"][8:]}
    if parts[b"IHDR"][9] == 3:  # its colours are in a palette
        if not parts.get(b"PLTE"):
            raise ValueError("no palette")
        kept |= {name: parts[name] for name in (b"PLTE", b"tRNS") if name in parts}
    kept |= {b"IDAT": b"".join(still), b"IEND": b""}
    return Still(_PNG + b"".join(_png_chunk(name, data) for name, data in kept.items()), left, top)


def _png_chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def _segments(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """The marker and contents of each JPEG segment, up to and with the one that starts the pixels."""
    file.seek(len(_JPEG))
    previous = b""
    while byte := file.read(1):
        # Decoders pass over stray bytes between segments, and markers that have no contents.
        if previous == b"\xff" and 0xC0 <= byte[0] < 0xFF and not 0xD0 <= byte[0] <= 0xD9:
            (length,) = struct.unpack(">H", file.read(2))
            yield byte[0], file.read(max(length - 2, 0))
            if byte[0] == _SCAN:
                return
        previous = byte
    raise ValueError("no pixels")


def _jpeg_header(file: BinaryIO) -> Header:
    sizes: list[tuple[int, int]] = []
    exif = b""
    profile: list[bytes] = []
    for marker, data in _segments(file):
        if marker in _FRAMES:
            sizes.append(struct.unpack_from(">HH", data, 1))
        elif marker == _EXIF and data.startswith(b"Exif\0\0"):
            exif = exif or data
        elif marker == _ICC and data.startswith(b"ICC_PROFILE\0"):
            profile.append(data)  # each piece has its number next, so they sort into order
    [(height, width)] = sizes
    whole = b"".join(piece[14:] for piece in sorted(profile))
    return Header("JPEG", width, height, _orientation(exif), is_photo=True, profile=whole)


def _jpeg_frame(file: BinaryIO) -> Still:
    kept = [
        struct.pack(">BBH", 0xFF, marker, len(data) + 2) + data
        for marker, data in _segments(file)
        if marker <= _JFIF or marker == _ADOBE  # these two say how the colours are coded
    ]
    return Still(b"".join([_JPEG, *kept, file.read()]))


def _webp_header(file: BinaryIO) -> Header:
    header = Header("WEBP", 0, 0, 1, is_photo=False)
    sizes: list[tuple[int, int]] = []
    for name, length in _chunks(file, is_png=False):
        if name == b"VP8X":
            across, down = struct.unpack("<4x3s3s", file.read(10))
            sizes.append((int.from_bytes(across, "little") + 1, int.from_bytes(down, "little") + 1))
        elif name == b"VP8L":
            (bits,) = struct.unpack("<xI", file.read(5))
            sizes.append(((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1))
        elif name == b"VP8 ":
            width, height = struct.unpack("<6xHH", file.read(10))
            sizes.append((width & 0x3FFF, height & 0x3FFF))
            header = header._replace(is_photo=True)
        elif name == b"EXIF":
            header = header._replace(orientation=_orientation(file.read(length)))
        elif name == b"ICCP":
            header = header._replace(profile=file.read(length))
        if not sizes:
            raise ValueError("no header")
    return header._replace(width=sizes[0][0], height=sizes[0][1]) if sizes else header
