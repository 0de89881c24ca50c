"""One face of one font file, at one weight."""

import re
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

from publisher.errors import Fault, Place, UserError, quote

REGULAR, BOLD, HEAVY_ENOUGH = 400, 700, 600
_OUTLINES = {"glyf", "CFF ", "CFF2"}
# The bits of a font's `fsType`.
_RESTRICTED, _PERMITTED, _NO_SUBSETTING, _BITMAPS_ONLY = 0x2, 0xC, 0x100, 0x200
_USUAL_CAP_HEIGHT = 0.7


class Face:
    """Lengths are in ems."""

    def __init__(self, source: hb.Face, path: Path, place: Place | None, axes: dict[str, float] | None = None) -> None:
        self.source, self.path, self.place, self.axes = source, path, place, axes or {}
        self.font, self.units = hb.Font(source), source.upem
        self.font.set_variations(self.axes)
        self.weight: float = self.font.get_style_value(hb.StyleTag.WEIGHT)
        self.stretch: float = self.font.get_style_value(hb.StyleTag.WIDTH)
        self.slant: float = self.font.get_style_value(hb.StyleTag.SLANT_ANGLE)
        self.is_italic = bool(self.slant or self.font.get_style_value(hb.StyleTag.ITALIC))

    def nearest(self, weight: float, is_italic: bool) -> "Face":
        """Itself, unless it is a variable font."""
        wanted = {"wght": weight, "ital": float(is_italic), "slnt": -12.0 if is_italic else 0.0}
        axes = {
            axis.tag: min(max(wanted[axis.tag], axis.min_value), axis.max_value)
            for axis in self.source.axis_infos
            if axis.tag in wanted
        }
        return Face(self.source, self.path, self.place, axes) if axes else self

    @cached_property
    def family(self) -> str:
        names = hb.OTNameIdPredefined
        return self.source.get_name(names.TYPOGRAPHIC_FAMILY) or self.source.get_name(names.FONT_FAMILY) or ""

    @cached_property
    def name(self) -> str:
        """In plain letters, for a file to call it by."""
        own = self.source.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or self.path.stem
        axes = "".join(f"-{tag}{abs(value):.0f}" for tag, value in self.axes.items() if value)
        return re.sub(r"[^A-Za-z0-9-]", "", own + axes)[:60] or "Font"

    @cached_property
    def features(self) -> frozenset[str]:
        scripts = range(len(self.source.get_table_script_tags("GSUB")))
        return frozenset(tag for script in scripts for tag in self.source.get_language_feature_tags("GSUB", script))

    @cached_property
    def has_ascii(self) -> bool:
        return all(map(self.font.get_nominal_glyph, range(ord(" "), ord("~") + 1)))

    @cached_property
    def cap_height(self) -> float:
        stated, glyph = self.font.get_metric_position(hb.OTMetricsTag.CAP_HEIGHT), self.font.get_nominal_glyph(ord("H"))
        height = stated / self.units if stated else self.ink(glyph)[0] if glyph else 0
        return height if 0.2 < height < 1.2 else _USUAL_CAP_HEIGHT

    @cached_property
    def middle(self) -> float:
        """How far above the baseline a line of capitals and small letters seems to have its middle."""
        return self.cap_height * 0.46

    def ink(self, glyph: int) -> tuple[float, float]:
        """How far a glyph reaches above the baseline, and below it."""
        extents = self.font.get_glyph_extents(glyph)
        if not extents:
            return 0, 0
        return extents.y_bearing / self.units, -(extents.y_bearing + extents.height) / self.units

    def advance(self, glyph: int) -> float:
        return float(self.font.get_glyph_h_advance(glyph) / self.units)

    @property
    def has_cubic_outlines(self) -> bool:
        return "glyf" not in self.source.table_tags

    @property
    def _rights(self) -> int:
        return int.from_bytes(self.source.reference_table("OS/2").data[8:10])

    @property
    def may_be_subset(self) -> bool:
        return not self._rights & _NO_SUBSETTING

    def subsetting(self, dropped_tables: bytes) -> hb.SubsetInput:
        """A request for a copy at this weight, without the tables named. The caller adds the glyphs that it wants."""
        wanted = hb.SubsetInput()
        wanted.drop_table_tag_set.update({int.from_bytes(name.ljust(4)) for name in dropped_tables.split()})
        if self.source.has_var_data:
            wanted.pin_all_axes_to_default(self.source)
            for axis, value in self.axes.items():
                wanted.pin_axis_location(self.source, axis, value)
        return wanted

    def damaged(self) -> UserError:
        return Fault(f"The font {quote(self.path.name)} is damaged.", "Get a fresh copy.").at(self.place)

    def check_rights(self) -> None:
        if self._rights & _BITMAPS_ONLY or (self._rights & _RESTRICTED and not self._rights & _PERMITTED):
            message = f"The licence of the font {quote(self.path.name)} does not allow embedding it in a document."
            raise Fault(message, "Use another font, or ask its maker for a version that does.").at(self.place)


def read_faces(path: Path, place: Place | None) -> list[Face]:
    """A collection has several. A file that is not a font with outlines has none."""
    try:
        blob = hb.Blob(path.read_bytes())
    except OSError as error:
        raise Fault(f"The font {quote(path.name)} cannot be read: {error.strerror}.").at(place) from None
    sources = [hb.Face(blob, index) for index in range(min(hb.Face(blob).count, 100))]
    return [Face(one, path, place) for one in sources if one.glyph_count and _OUTLINES.intersection(one.table_tags)]
