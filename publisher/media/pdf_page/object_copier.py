"""Copies the objects that a page draws with, key by key from a list."""

import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from pypdf.generic import IndirectObject, NameObject, StreamObject

from publisher import limits
from publisher.errors import Fault, quote
from publisher.media.notices import PictureNotice
from publisher.media.pdf_page.allowed_keys import DEFAULT_COLOUR_SPACES, KEYS, TYPES
from publisher.media.pdf_page.layers import Layers
from publisher.media.pdf_page.operators import cleaned, instructions
from publisher.media.pdf_page.page import PdfObject, Syntax
from publisher.media.pdf_page.streams import SIMPLIFY, Streams, entry

_Used = dict[str, dict[NameObject, Syntax]]  # resources, by kind and name


class _Copied(NamedTuple):
    syntax: Syntax
    steps: int  # to draw it once


class Copier:
    """A value that is left out has no syntax."""

    def __init__(self, file_name: str, catalog: Any, page_resources: Any) -> None:
        self.name, self.page_resources = quote(file_name), page_resources
        self.streams = Streams(file_name)
        self.layers = Layers(catalog, self.streams)
        self.objects: list[PdfObject] = []
        self.notices: dict[PictureNotice, None] = {}
        self._copied: dict[int, _Copied] = {}
        self._open: list[int] = []
        self._steps, self._is_in_glyph = 0, False

    def notice(self, what: str, cure: str) -> None:
        if len(self.notices) < limits.PROBLEMS:
            self.notices[PictureNotice(f"{self.name} {what}.", cure)] = None

    def add(self, syntax: Syntax, data: bytes | None = None) -> Syntax:
        if len(self.objects) >= limits.PDF_OBJECTS:
            raise Fault(f"{self.name} draws with more than {limits.PDF_OBJECTS:,} objects.", SIMPLIFY)
        self.objects.append(PdfObject(syntax, data))
        return (len(self.objects) - 1,)

    def add_code(self, code: bytes, resources: Any, entries: Syntax) -> Syntax:
        used: _Used = defaultdict(dict)
        data = self._cleaned(code, resources, used)
        return self.add((*entries, *_resources(used), "/Filter/FlateDecode"), data)

    def value(self, value: Any) -> Syntax:
        self.streams.spend(1)
        is_shared = isinstance(value, IndirectObject)
        value = value.get_object() if is_shared else value
        if not isinstance(value, dict | list):
            written = "null" if value is None else _written(value)
            self.streams.spend(len(written) // 20)
            return () if written == "null" else (written,)
        if known := self._copied.get(id(value)):
            self._add_steps(known.steps)
            return known.syntax
        if id(value) in self._open:
            raise Fault(f"{self.name} has a part that contains itself.", "Export it again.")
        if len(self._open) >= limits.VECTOR_NESTING:
            raise Fault(f"{self.name} is nested more than {limits.VECTOR_NESTING} deep.", SIMPLIFY)
        self._open.append(id(value))
        steps = self._steps
        if isinstance(value, list):
            syntax: Syntax = ("[", *[part for item in value for part in self.value(item) or ("null",)], "]")
        else:
            syntax = self._stream(value) if isinstance(value, StreamObject) else self._dictionary(value)
        if syntax and not isinstance(value, StreamObject) and (is_shared or len(str(syntax)) > 200):
            syntax = self.add(syntax)
        self._open.pop()
        is_font = entry(value, "/Type") == "/Font"  # choosing a font draws none of its letters
        self._copied[id(value)] = _Copied(syntax, 0 if is_font else self._steps - steps)
        return syntax

    def _add_steps(self, count: int) -> None:
        self._steps += count
        if self._steps > limits.VECTOR_STEPS:
            message = f"{self.name} repeats its parts until they take over {limits.VECTOR_STEPS:,} steps to draw."
            raise Fault(message, SIMPLIFY)

    def _entries(self, dictionary: Any, without: tuple[str, ...] = ()) -> Syntax:
        self.streams.spend(len(dictionary))
        return _pairs(
            (key, self._entry(key, value)) for key, value in dictionary.items() if key in KEYS and key not in without
        )

    def _entry(self, key: str, value: Any) -> Syntax:
        if key == "/Colorants":  # its keys are the names of inks
            return ("<<", *_pairs((ink, self.value(space)) for ink, space in value.get_object().items()), ">>")
        return self.value(value)

    def _dictionary(self, dictionary: Any) -> Syntax:
        if entry(dictionary, "/Type", "/XObject") not in TYPES:
            return ()
        if entry(dictionary, "/S", "/Alpha") not in ("/Alpha", "/Luminosity", "/Transparency"):  # so it is an action
            return ()
        kind, more = entry(dictionary, "/Subtype"), self._glyphs(dictionary)
        if kind in ("/Type1", "/MMType1", "/TrueType", "/CIDFontType0", "/CIDFontType2"):
            descriptor = entry(dictionary, "/FontDescriptor")
            if all(entry(descriptor, key) is None for key in ("/FontFile", "/FontFile2", "/FontFile3")):
                font = quote(entry(dictionary, "/BaseFont", "").removeprefix("/"))
                cure = "Export it with its fonts embedded."
                self.notice(f"does not embed the font {font}, so it may print wrongly", cure)
            elif kind == "/CIDFontType2" and "/CIDToGIDMap" not in dictionary:
                more = ("/CIDToGIDMap/Identity",)  # it is the default, but PDF/UA wants it said
        return ("<<", *self._entries(dictionary), *more, ">>")

    def _glyphs(self, font: Any) -> Syntax:
        """Those of a Type 3 font are content streams."""
        if "/CharProcs" not in font:
            return ()
        if self._is_in_glyph:  # there is no counting what that would cost to draw
            raise Fault(f"{self.name} has a font whose letters are drawn in another like it.", SIMPLIFY)
        self._is_in_glyph = True
        used: _Used = defaultdict(dict)
        resources, glyphs = entry(font, "/Resources", self.page_resources), []
        for name, glyph in font["/CharProcs"].items():
            data = self._cleaned(self.code([glyph.get_object()]), resources, used)
            glyphs.append((name, self.add(("/Filter/FlateDecode",), data)))
        self._is_in_glyph = False
        return ("/CharProcs<<", *_pairs(glyphs), ">>", *_resources(used))

    def _is_external(self, stream: StreamObject) -> bool:
        if "/F" in stream or "/Ref" in stream or "/OPI" in stream:
            self.notice("draws from another file, which is left out", "Export it with everything embedded.")
        return "/F" in stream  # the other two come with a stand-in, which is drawn

    def code(self, streams: list[Any]) -> bytes:
        ours = [one for one in streams if isinstance(one, StreamObject) and not self._is_external(one)]
        self.streams.spend(len(streams))
        return b"\n".join(map(self.streams.code, ours))

    def _stream(self, stream: StreamObject) -> Syntax:
        if "/PS" in (entry(stream, "/Subtype"), entry(stream, "/Subtype2")):
            self.notice("has PostScript in it, which is left out", "Export it as PDF 1.7.")
            return ()
        if self._is_external(stream) or entry(stream, "/Type", "/XObject") not in TYPES:
            return ()
        if self.layers.is_hidden(entry(stream, "/OC")):
            return ()
        if entry(stream, "/Subtype") == "/Form" or "/PatternType" in stream:
            entries = self._entries(stream, without=("/Filter", "/DecodeParms"))
            return self.add_code(self.streams.code(stream), entry(stream, "/Resources", self.page_resources), entries)
        return self.add(self._entries(stream), self.streams.packed(stream))

    def _cleaned(self, code: bytes, resources: Any, used: _Used) -> bytes:
        """Only resources that it names are copied, since a file's pages may share one list of them."""

        def use(kind: str, written: bytes) -> bool:
            name, listed = _name(written), entry(resources, kind)
            found = entry(listed, name)
            if found is None or (kind == "/XObject" and entry(found, "/Subtype") not in ("/Form", "/Image", "/PS")):
                return False
            used[kind][name] = self.value(listed.raw_get(name))
            return bool(used[kind][name])

        def is_hidden(written: bytes) -> bool:
            return self.layers.is_hidden(entry(entry(resources, "/Properties"), _name(written)))

        self._add_steps(10 + len(code) // 20)
        for name in DEFAULT_COLOUR_SPACES:
            use("/ColorSpace", name.encode())
        found = instructions(code, self.streams.spend)
        return zlib.compress(cleaned(found, use, is_hidden, self.streams.check_inline_image), 3)


def _name(written: bytes) -> NameObject:
    if re.fullmatch(rb"/[\w.+-]*", written):
        return NameObject(written.decode())
    return NameObject.read_from_stream(io.BytesIO(written + b" "), None)


def _written(value: Any) -> str:
    value.write_to_stream(file := io.BytesIO())
    return file.getvalue().decode("latin-1")


def _pairs(pairs: Iterable[tuple[Any, Syntax]]) -> Syntax:
    return tuple([part for key, syntax in pairs if syntax for part in (_written(key), *syntax)])


def _resources(used: _Used) -> Syntax:
    kinds = [part for kind, named in used.items() for part in (f"{kind}<<", *_pairs(named.items()), ">>")]
    return ("/Resources<<", *kinds, ">>")
