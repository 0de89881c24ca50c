"""Copies the objects that a PDF's page draws with, keeping only the keys that are known to be safe."""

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
from publisher.media.pdf_page.operators import keep_drawing_code, parse_instructions
from publisher.media.pdf_page.page import PdfObject, Syntax
from publisher.media.pdf_page.streams import SIMPLIFY, StreamReader, entry

_UsedResources = dict[str, dict[NameObject, Syntax]]  # resources, by kind and name


class _CopiedValue(NamedTuple):
    syntax: Syntax
    steps: int  # to draw it once


class ObjectCopier:
    """A copier collects one page's objects. Its methods return a value's syntax, which is empty if it is left out."""

    def __init__(self, file_name: str, catalog: Any, page_resources: Any) -> None:
        self.name, self.page_resources = quote(file_name), page_resources
        self.streams = StreamReader(file_name)
        self.layers = Layers(catalog, self.streams)
        self.objects: list[PdfObject] = []
        self.notices: dict[PictureNotice, None] = {}
        self._copied: dict[int, _CopiedValue] = {}
        self._being_copied: list[int] = []
        self._steps, self._is_in_glyph = 0, False

    def warn(self, what: str, cure: str) -> None:
        if len(self.notices) < limits.PROBLEMS:
            self.notices[PictureNotice(f"{self.name} {what}.", cure)] = None

    def add(self, syntax: Syntax, data: bytes | None = None) -> Syntax:
        """Adds an object, and returns a reference to it."""
        if len(self.objects) >= limits.PDF_OBJECTS:
            raise Fault(f"{self.name} draws with more than {limits.PDF_OBJECTS:,} objects.", SIMPLIFY)
        self.objects.append(PdfObject(syntax, data))
        return (len(self.objects) - 1,)

    def add_code(self, code: bytes, resources: Any, entries: Syntax) -> Syntax:
        """Adds a cleaned content stream with the resources that it uses, and returns a reference to it."""
        used: _UsedResources = defaultdict(dict)
        data = self._clean_code(code, resources, used)
        return self.add((*entries, *_resources_syntax(used), "/Filter/FlateDecode"), data)

    def copy(self, value: Any) -> Syntax:
        """Copies any PDF value, with all that it refers to."""
        self.streams.spend(1)
        is_shared = isinstance(value, IndirectObject)
        value = value.get_object() if is_shared else value
        if not isinstance(value, dict | list):
            source = "null" if value is None else _source_of(value)
            self.streams.spend(len(source) // 20)
            return () if source == "null" else (source,)
        if copied := self._copied.get(id(value)):
            self._add_steps(copied.steps)
            return copied.syntax
        if id(value) in self._being_copied:
            raise Fault(f"{self.name} has a part that contains itself.", "Export it again.")
        if len(self._being_copied) >= limits.VECTOR_NESTING:
            raise Fault(f"{self.name} is nested more than {limits.VECTOR_NESTING} deep.", SIMPLIFY)
        self._being_copied.append(id(value))
        steps = self._steps
        if isinstance(value, list):
            syntax: Syntax = ("[", *[part for item in value for part in self.copy(item) or ("null",)], "]")
        else:
            syntax = self._copy_stream(value) if isinstance(value, StreamObject) else self._copy_dictionary(value)
        if syntax and not isinstance(value, StreamObject) and (is_shared or len(str(syntax)) > 200):
            syntax = self.add(syntax)
        self._being_copied.pop()
        is_font = entry(value, "/Type") == "/Font"  # choosing a font draws none of its letters
        self._copied[id(value)] = _CopiedValue(syntax, 0 if is_font else self._steps - steps)
        return syntax

    def _add_steps(self, count: int) -> None:
        self._steps += count
        if self._steps > limits.VECTOR_STEPS:
            message = f"{self.name} repeats its parts until they take over {limits.VECTOR_STEPS:,} steps to draw."
            raise Fault(message, SIMPLIFY)

    def _copy_entries(self, dictionary: Any, without: tuple[str, ...] = ()) -> Syntax:
        self.streams.spend(len(dictionary))
        return _entries_syntax(
            (key, self._copy_entry(key, value))
            for key, value in dictionary.items()
            if key in KEYS and key not in without
        )

    def _copy_entry(self, key: str, value: Any) -> Syntax:
        if key == "/Colorants":  # its keys are the names of inks
            return ("<<", *_entries_syntax((ink, self.copy(space)) for ink, space in value.get_object().items()), ">>")
        return self.copy(value)

    def _copy_dictionary(self, dictionary: Any) -> Syntax:
        if entry(dictionary, "/Type", "/XObject") not in TYPES:
            return ()
        if entry(dictionary, "/S", "/Alpha") not in ("/Alpha", "/Luminosity", "/Transparency"):  # it is an action
            return ()
        kind, extra_entries = entry(dictionary, "/Subtype"), self._copy_type3_glyphs(dictionary)
        if kind in ("/Type1", "/MMType1", "/TrueType", "/CIDFontType0", "/CIDFontType2"):
            descriptor = entry(dictionary, "/FontDescriptor")
            if all(entry(descriptor, key) is None for key in ("/FontFile", "/FontFile2", "/FontFile3")):
                font = quote(entry(dictionary, "/BaseFont", "").removeprefix("/"))
                cure = "Export it with its fonts embedded."
                self.warn(f"does not embed the font {font}, so it may print wrongly", cure)
            elif kind == "/CIDFontType2" and "/CIDToGIDMap" not in dictionary:
                extra_entries = ("/CIDToGIDMap/Identity",)  # it is the default, but PDF/UA wants it said
        return ("<<", *self._copy_entries(dictionary), *extra_entries, ">>")

    def _copy_type3_glyphs(self, font: Any) -> Syntax:
        """Copies a Type 3 font's glyphs, which are content streams. Any other dictionary has none."""
        if "/CharProcs" not in font:
            return ()
        if self._is_in_glyph:  # there is no counting what that would cost to draw
            raise Fault(f"{self.name} has a font whose letters are drawn in another like it.", SIMPLIFY)
        self._is_in_glyph = True
        used: _UsedResources = defaultdict(dict)
        resources, glyphs = entry(font, "/Resources", self.page_resources), []
        for name, glyph in font["/CharProcs"].items():
            data = self._clean_code(self.read_code([glyph.get_object()]), resources, used)
            glyphs.append((name, self.add(("/Filter/FlateDecode",), data)))
        self._is_in_glyph = False
        return ("/CharProcs<<", *_entries_syntax(glyphs), ">>", *_resources_syntax(used))

    def _is_external(self, stream: StreamObject) -> bool:
        """Says whether a stream's data is in another file, and warns of any use of one."""
        if "/F" in stream or "/Ref" in stream or "/OPI" in stream:
            self.warn("draws from another file, which is left out", "Export it with everything embedded.")
        return "/F" in stream  # the other two come with a stand-in, which is drawn

    def read_code(self, streams: list[Any]) -> bytes:
        """Returns content streams decompressed and joined."""
        embedded = [stream for stream in streams if isinstance(stream, StreamObject) and not self._is_external(stream)]
        self.streams.spend(len(streams))
        return b"\n".join(map(self.streams.code, embedded))

    def _copy_stream(self, stream: StreamObject) -> Syntax:
        if "/PS" in (entry(stream, "/Subtype"), entry(stream, "/Subtype2")):
            self.warn("has PostScript in it, which is left out", "Export it as PDF 1.7.")
            return ()
        if self._is_external(stream) or entry(stream, "/Type", "/XObject") not in TYPES:
            return ()
        if self.layers.is_hidden(entry(stream, "/OC")):
            return ()
        if entry(stream, "/Subtype") == "/Form" or "/PatternType" in stream:
            entries = self._copy_entries(stream, without=("/Filter", "/DecodeParms"))
            return self.add_code(self.streams.code(stream), entry(stream, "/Resources", self.page_resources), entries)
        return self.add(self._copy_entries(stream), self.streams.compressed_data(stream))

    def _clean_code(self, code: bytes, resources: Any, used: _UsedResources) -> bytes:
        """Returns cleaned and compressed code, and copies the resources that it names into `used`.

        No others are copied, since all of a file's pages may share one list of them.
        """

        def use_resource(kind: str, raw_name: bytes) -> bool:
            name, resources_of_kind = _parse_name(raw_name), entry(resources, kind)
            resource = entry(resources_of_kind, name)
            if resource is None or (
                kind == "/XObject" and entry(resource, "/Subtype") not in ("/Form", "/Image", "/PS")
            ):
                return False
            used[kind][name] = self.copy(resources_of_kind.raw_get(name))
            return bool(used[kind][name])

        def is_hidden(raw_name: bytes) -> bool:
            return self.layers.is_hidden(entry(entry(resources, "/Properties"), _parse_name(raw_name)))

        self._add_steps(10 + len(code) // 20)
        for name in DEFAULT_COLOUR_SPACES:
            use_resource("/ColorSpace", name.encode())
        content = parse_instructions(code, self.streams.spend)
        return zlib.compress(keep_drawing_code(content, use_resource, is_hidden, self.streams.check_inline_image), 3)


def _parse_name(raw_name: bytes) -> NameObject:
    if re.fullmatch(rb"/[\w.+-]*", raw_name):
        return NameObject(raw_name.decode())
    return NameObject.read_from_stream(io.BytesIO(raw_name + b" "), None)


def _source_of(value: Any) -> str:
    value.write_to_stream(file := io.BytesIO())
    return file.getvalue().decode("latin-1")


def _entries_syntax(pairs: Iterable[tuple[Any, Syntax]]) -> Syntax:
    return tuple([part for key, syntax in pairs if syntax for part in (_source_of(key), *syntax)])


def _resources_syntax(used: _UsedResources) -> Syntax:
    kinds = [part for kind, named in used.items() for part in (f"{kind}<<", *_entries_syntax(named.items()), ">>")]
    return ("/Resources<<", *kinds, ">>")
