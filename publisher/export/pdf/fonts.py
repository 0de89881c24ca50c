"""Embeds a subset of each font in a PDF, with the text that each of its glyphs stands for."""

import hashlib
import struct
from collections.abc import Iterable

import uharfbuzz as hb

from publisher.errors import Fault
from publisher.export.pdf.objects import ObjectStore
from publisher.text.font_face import Face

_UNNEEDED_TABLES = b"GSUB GPOS GDEF BASE JSTF MATH STAT DSIG COLR CPAL SVG cmap"
_MAX_CODES = 0xFFFF
_SYMBOLIC, _ITALIC = 4, 64  # flags of a font descriptor
_CMAP = """\
/CIDInit/ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def
/CMapName/Adobe-Identity-UCS def/CMapType 2 def
1 begincodespacerange
<0000> <ffff>
endcodespacerange
%sendcmap CMapName currentdict/CMap defineresource pop end end"""


class EmbeddedFace:
    """An embedded face gives each glyph that is used a code, and then writes the font with only those glyphs.

    A glyph that stands for two texts, as a small capital does, gets two codes. A CFF font allows only one.
    """

    def __init__(self, face: Face, name: str) -> None:
        self.face, self.name = face, name
        self._is_cubic = face.has_cubic_outlines
        self._codes: dict[tuple[int, str], int] = {}
        self.glyphs: dict[int, int] = {}  # these three are keyed on the code
        self.texts: dict[int, str] = {}
        self.widths: dict[int, int] = {}  # in thousandths of an em

    def code(self, glyph: int, text: str) -> int:
        """Returns the code by which a page shows a glyph that stands for `text`."""
        if (glyph, text) not in self._codes:
            code = glyph if self._is_cubic else len(self.glyphs) + 1
            if code > _MAX_CODES:
                raise Fault(f"The text uses over {_MAX_CODES:,} different glyphs of one font.", "Split it up.")
            self._codes[glyph, text] = code
            if code not in self.glyphs:
                self.assign(code, glyph, text)
        return self._codes[glyph, text]

    def assign(self, code: int, glyph: int, text: str) -> None:
        self.glyphs[code], self.texts[code] = glyph, text
        self.widths[code] = round(self.face.advance(glyph) * 1000)

    def write(self, objects: ObjectStore) -> int:
        """Writes the font's objects, and returns the number of the one that pages refer to."""
        face, codes = self.face, sorted(self.glyphs)
        subset, renumbered = self._subset()
        digest = hashlib.blake2b(repr([self.name, *sorted(self.glyphs.values())]).encode(), digest_size=6).digest()
        name = "".join(chr(65 + byte % 26) for byte in digest) + "+" + face.name if face.may_be_subset else face.name
        if self._is_cubic:
            data = subset.reference_table("CFF ").data
            font_file = f"/FontFile3 {objects.add_stream(data, '/Subtype/CIDFontType0C')} 0 R"
            kind = "/CIDFontType0"
        else:
            data = subset.blob.data
            font_file = f"/FontFile2 {objects.add_stream(data, f'/Length1 {len(data)}')} 0 R"
            ids = [0] * (codes[-1] + 1)
            for code, glyph in self.glyphs.items():
                ids[code] = renumbered[glyph]
            glyph_map = objects.add_stream(struct.pack(f">{len(ids)}H", *ids))
            kind = f"/CIDFontType2/CIDToGIDMap {glyph_map} 0 R"
        descriptor = objects.add(f"<</Type/FontDescriptor/FontName/{name}{_metrics(face)}{font_file}>>")
        descendant = objects.add(
            f"<</Type/Font/Subtype{kind}/BaseFont/{name}/FontDescriptor {descriptor} 0 R/W[{self._widths(codes)}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>"
        )
        texts = objects.add_stream(self._to_unicode(codes).encode())
        return objects.add(
            f"<</Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant} 0 R]/ToUnicode {texts} 0 R>>"
        )

    def _subset(self) -> tuple[hb.Face, dict[int, int]]:
        """Returns the subset, and the id that each glyph has in it."""
        face, flags = self.face, hb.SubsetFlags
        request = face.subset_input(_UNNEEDED_TABLES)
        request.glyph_set.update(
            set(self.glyphs.values()) if face.may_be_subset else set(range(face.hb_face.glyph_count))
        )
        subset_flags = flags.NO_LAYOUT_CLOSURE | flags.NO_HINTING
        if self._is_cubic:
            subset_flags |= flags.RETAIN_GIDS | flags.CFF_IDENTITY_CHARSET | flags.DOWNGRADE_CFF2
        request.flags = subset_flags
        try:
            plan = hb.SubsetPlan(face.hb_face, request)
            renumbered = plan.old_to_new_glyph_mapping
            return plan.execute(), {glyph: renumbered[glyph] for glyph in self.glyphs.values()}
        except (RuntimeError, MemoryError, KeyError):
            raise face.damaged_error() from None

    def _widths(self, codes: Iterable[int]) -> str:
        runs: list[tuple[int, list[str]]] = []
        for code in codes:
            if not runs or runs[-1][0] + len(runs[-1][1]) != code:
                runs.append((code, []))
            runs[-1][1].append(str(self.widths[code]))
        return "".join(f"{first}[{' '.join(widths)}]" for first, widths in runs)

    def _to_unicode(self, codes: list[int]) -> str:
        pairs = [f"<{code:04x}> <{self.texts[code].encode('utf-16-be').hex()}>\n" for code in codes]
        blocks = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
        return _CMAP % "".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks)


def _metrics(face: Face) -> str:
    """Returns the entries of a font descriptor that describe a face's shape."""
    head, scale = face.hb_face.reference_table("head").data, 1000 / face.units_per_em
    box = " ".join(
        str(round(int.from_bytes(head[offset : offset + 2], signed=True) * scale)) for offset in (36, 38, 40, 42)
    )
    # Viewers select text by the ascent and the descent, so together they span one em, whatever the font says.
    descent = round((face.cap_height - 1) / 2 * 1000) - 60
    flags = _SYMBOLIC | (_ITALIC if face.is_italic else 0)
    return (
        f"/Flags {flags}/FontBBox[{box}]/ItalicAngle {face.slant:.0f}/Ascent {1000 + descent}/Descent {descent}"
        f"/CapHeight {face.cap_height * 1000:.0f}/StemV {face.weight / 5:.0f}"
    )
