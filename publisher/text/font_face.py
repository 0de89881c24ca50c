"""Reads the faces in a font file, and gives their names, metrics and embedding rights."""

import re
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

from publisher.errors import Fault, Place, UserError, quote

REGULAR, SEMIBOLD, BOLD = 400, 600, 700
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
# These are bits of the `fsType` field, by which a font says how it may be embedded.
_RESTRICTED, _PERMITTED, _NO_SUBSETTING, _BITMAPS_ONLY = 0x2, 0xC, 0x100, 0x200
_DEFAULT_CAP_HEIGHT = 0.7
_MAX_FACES_IN_FILE = 100


class Face:
    """A face is one style of a typeface, such as its bold italic. Its lengths are in ems."""

    def __init__(self, hb_face: hb.Face, path: Path, place: Place | None, axes: dict[str, float] | None = None) -> None:
        self.hb_face = hb_face
        self.path = path
        self.place = place  # where a game names the file
        self.axes = axes or {}  # the settings of a variable font
        self.units_per_em = hb_face.upem
        self.hb_font = hb.Font(hb_face)
        self.hb_font.set_variations(self.axes)
        self.weight: float = self.hb_font.get_style_value(hb.StyleTag.WEIGHT)
        self.stretch: float = self.hb_font.get_style_value(hb.StyleTag.WIDTH)
        self.slant: float = self.hb_font.get_style_value(hb.StyleTag.SLANT_ANGLE)
        self.is_italic = bool(self.slant or self.hb_font.get_style_value(hb.StyleTag.ITALIC))

    def nearest_instance(self, weight: float, is_italic: bool) -> "Face":
        """Returns a variable font's instance that is closest to a style. Any other face returns itself."""
        wanted = {"wght": weight, "ital": float(is_italic), "slnt": -12.0 if is_italic else 0.0}
        axes = {
            axis.tag: min(max(wanted[axis.tag], axis.min_value), axis.max_value)
            for axis in self.hb_face.axis_infos
            if axis.tag in wanted
        }
        return Face(self.hb_face, self.path, self.place, axes) if axes else self

    @cached_property
    def family(self) -> str:
        names = hb.OTNameIdPredefined
        return self.hb_face.get_name(names.TYPOGRAPHIC_FAMILY) or self.hb_face.get_name(names.FONT_FAMILY) or ""

    @cached_property
    def name(self) -> str:
        """Returns a name of only ASCII letters, digits and hyphens, which is safe to write into a PDF or CSS."""
        postscript_name = self.hb_face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or self.path.stem
        axes = "".join(f"-{tag}{abs(value):.0f}" for tag, value in self.axes.items() if value)
        return re.sub(r"[^A-Za-z0-9-]", "", postscript_name + axes)[:60] or "Font"

    @cached_property
    def features(self) -> frozenset[str]:
        """Returns the tags of the face's OpenType substitution features, such as `smcp`."""
        scripts = range(len(self.hb_face.get_table_script_tags("GSUB")))
        return frozenset(tag for script in scripts for tag in self.hb_face.get_language_feature_tags("GSUB", script))

    @cached_property
    def has_all_ascii(self) -> bool:
        return all(map(self.hb_font.get_nominal_glyph, range(ord(" "), ord("~") + 1)))

    @cached_property
    def cap_height(self) -> float:
        """Returns the height of capitals: as the font states it, or else as its H measures."""
        height = 0.0
        if stated := self.hb_font.get_metric_position(hb.OTMetricsTag.CAP_HEIGHT):
            height = stated / self.units_per_em
        elif glyph := self.hb_font.get_nominal_glyph(ord("H")):
            height, _ = self.ink(glyph)
        return height if 0.2 < height < 1.2 else _DEFAULT_CAP_HEIGHT

    @cached_property
    def middle(self) -> float:
        """Returns how far above the baseline a line of mixed-case text seems to have its middle."""
        return self.cap_height * 0.46

    def ink(self, glyph: int) -> tuple[float, float]:
        """Returns how far a glyph reaches above the baseline, and how far below it."""
        extents = self.hb_font.get_glyph_extents(glyph)
        if not extents:
            return 0, 0
        return extents.y_bearing / self.units_per_em, -(extents.y_bearing + extents.height) / self.units_per_em

    def advance(self, glyph: int) -> float:
        return float(self.hb_font.get_glyph_h_advance(glyph) / self.units_per_em)

    @property
    def has_cubic_outlines(self) -> bool:
        """Says whether the outlines are PostScript's (CFF) and not TrueType's."""
        return "glyf" not in self.hb_face.table_tags

    @property
    def _embedding_rights(self) -> int:
        return int.from_bytes(self.hb_face.reference_table("OS/2").data[8:10])

    @property
    def may_be_subset(self) -> bool:
        return not self._embedding_rights & _NO_SUBSETTING

    def check_embedding_rights(self) -> None:
        rights = self._embedding_rights
        if rights & _BITMAPS_ONLY or (rights & _RESTRICTED and not rights & _PERMITTED):
            message = f"The licence of the font {quote(self.path.name)} does not allow embedding it in a document."
            raise Fault(message, "Use another font, or ask its maker for a version that does.").at(self.place)

    def subset_input(self, dropped_tables: bytes) -> hb.SubsetInput:
        """Starts a request to HarfBuzz for a subset of this face. The caller adds the glyphs that it wants."""
        request = hb.SubsetInput()
        request.drop_table_tag_set.update({int.from_bytes(name.ljust(4)) for name in dropped_tables.split()})
        if self.hb_face.has_var_data:
            request.pin_all_axes_to_default(self.hb_face)
            for axis, value in self.axes.items():
                request.pin_axis_location(self.hb_face, axis, value)
        return request

    def damaged_error(self) -> UserError:
        return Fault(f"The font {quote(self.path.name)} is damaged.", "Get a fresh copy.").at(self.place)


def read_faces(path: Path, place: Place | None) -> list[Face]:
    """Returns the faces in a file: several for a collection, and none unless it is a font with outlines."""
    try:
        blob = hb.Blob(path.read_bytes())
    except OSError as error:
        raise Fault(f"The font {quote(path.name)} cannot be read: {error.strerror}.").at(place) from None
    hb_faces = [hb.Face(blob, index) for index in range(min(hb.Face(blob).count, _MAX_FACES_IN_FILE))]
    return [
        Face(hb_face, path, place)
        for hb_face in hb_faces
        if hb_face.glyph_count and _OUTLINE_TABLES.intersection(hb_face.table_tags)
    ]
