"""Decompresses a PDF's streams, within the limits for one picture."""

import re
from contextlib import AbstractContextManager
from typing import Any

from pypdf import apply_configuration
from pypdf.errors import LimitReachedError
from pypdf.filters import decode_stream_data
from pypdf.generic import ArrayObject, NameObject, StreamObject

from publisher import limits
from publisher.errors import Fault, quote
from publisher.media.raster import EmbeddedImage, measure

SIMPLIFY = "Simplify the page, or export it as a PNG."
_GENERAL_FILTERS = ("/FlateDecode", "/LZWDecode", "/ASCII85Decode", "/ASCIIHexDecode", "/RunLengthDecode")
_IMAGE_FILTERS = ("/DCTDecode", "/JPXDecode", "/CCITTFaxDecode", "/JBIG2Decode")
_JPEG_METADATA = (0xE1, 0xED, 0xFE)  # Exif and XMP, Photoshop's, comments


def entry(dictionary: Any, key: str, default: Any = None) -> Any:
    """Returns a PDF dictionary's value, following a reference, or `default` if there is no such key or dictionary."""
    return dictionary[key] if isinstance(dictionary, dict) and key in dictionary else default


def as_list(value: Any) -> list[Any]:
    """Returns a PDF array's items with references followed. A lone dictionary or name counts as an array of one."""
    if isinstance(value, list):
        return [item.get_object() for item in value]
    return [value] if isinstance(value, dict | str) else []


def unpacking_at_most(size: int) -> AbstractContextManager[object]:
    """Returns a context in which pypdf decompresses no stream past `size` bytes, and runs no outside program."""
    kinds = ("zlib", "lzw", "run_length", "brotli")
    sizes: dict[str, Any] = {f"{kind}_maximum_output_length": size for kind in kinds}
    return apply_configuration(jbig2dec_binary=None, zlib_maximum_recovery_input_length=100_000, **sizes)


class StreamReader:
    """The stream reader counts the bytes, tokens and pixels of one page, and raises a fault past any limit."""

    def __init__(self, file_name: str) -> None:
        self._file_name, self.name = file_name, quote(file_name)
        self.pixels = 0  # in all of the page's images
        self._unpacked_bytes = self._code_bytes = self._tokens = 0

    def spend(self, tokens: int) -> None:
        self._tokens += tokens
        if self._tokens > limits.PDF_TOKENS:
            raise Fault(f"{self.name} has more than {limits.PDF_TOKENS:,} instructions and values.", SIMPLIFY)

    def code(self, stream: StreamObject) -> bytes:
        """Returns a content stream's decompressed data."""
        self._filters(stream, allowed_last=())
        data = self._unpack(stream, limits.PDF_CODE_BYTES - self._code_bytes, limits.PDF_CODE_BYTES)
        self._code_bytes += max(len(data), len(StreamObject.get_data(stream)))
        return data

    def compressed_data(self, stream: StreamObject) -> bytes:
        """Returns a stream's data still compressed, after checking that a viewer can afford to decompress it."""
        filters, data = self._filters(stream, _IMAGE_FILTERS), StreamObject.get_data(stream)
        without_predictor = StreamObject()  # a predictor is slow to undo, and adds no bytes
        without_predictor.set_data(data)
        without_predictor[NameObject("/Filter")] = ArrayObject([name for name in filters if name in _GENERAL_FILTERS])
        unpacked = self._unpack(without_predictor, limits.PDF_BYTES - self._unpacked_bytes, limits.PDF_BYTES)
        self._unpacked_bytes += len(unpacked)
        sizes = [int(entry(stream, "/Width", 0)) * int(entry(stream, "/Height", 0))]
        if "/DCTDecode" in filters:
            width, height = measure(EmbeddedImage(f"{self._file_name} (an image in it)", unpacked))
            sizes.append(width * height)
        self._add_pixels(max(sizes))
        return _without_metadata(data) if filters == ["/DCTDecode"] else data

    def check_inline_image(self, code: bytes) -> None:
        sides = [re.search(rb"/(?:%b)\s+(\d{1,20})" % name, code) for name in (b"W|Width", b"H|Height")]
        width, height = [int(side[1]) if side else 0 for side in sides]
        self._add_pixels(width * height)

    def _add_pixels(self, count: int) -> None:
        self.pixels += abs(count)
        if abs(count) > limits.PICTURE_PIXELS:
            message = f"{self.name} has an image of over {limits.PICTURE_PIXELS // 10**6} megapixels."
            raise Fault(message, "Scale it down.")

    def _filters(self, stream: StreamObject, allowed_last: tuple[str, ...]) -> list[str]:
        """Returns a stream's filters, and refuses any that not all viewers know."""
        filters = as_list(entry(stream, "/Filter"))
        general = filters[:-1] if filters and filters[-1] in allowed_last else filters
        if any(name not in _GENERAL_FILTERS for name in general):
            raise Fault(f"{self.name} is compressed in a way that not all viewers know.", "Export it as PDF 1.7.")
        return filters

    def _unpack(self, stream: StreamObject, bytes_left: int, limit: int) -> bytes:
        too_large = Fault(f"{self.name} unpacks to more than {limit // 10**6} MB.", SIMPLIFY)
        try:
            with unpacking_at_most(max(bytes_left, 0) + 1):
                is_packed = as_list(entry(stream, "/Filter"))
                data = decode_stream_data(stream) if is_packed else StreamObject.get_data(stream)
        except LimitReachedError:
            raise too_large from None
        if len(data) > bytes_left:
            raise too_large
        return data


def _without_metadata(jpeg: bytes) -> bytes:
    """Returns a JPEG without its Exif, XMP, Photoshop and comment segments. Its pixels are not touched."""
    kept, position = [jpeg[:2]], 2
    while jpeg[position : position + 1] == b"\xff" and 0xE0 <= (marker := jpeg[position + 1]) <= 0xFE:
        end = position + 2 + int.from_bytes(jpeg[position + 2 : position + 4])
        if marker not in _JPEG_METADATA:
            kept.append(jpeg[position:end])
        position = end
    return b"".join([*kept, jpeg[position:]])
