"""Lists the only keys and types that are copied from a PDF. None of them can run anything or name a file."""


def _names(*groups: str) -> frozenset[str]:
    return frozenset(f"/{name}" for group in groups for name in group.split())


_FORMS = "Type Subtype BBox Matrix Group S CS I K"
_FILTERS = (
    "Filter DecodeParms Predictor Colors Columns Rows EarlyChange EndOfLine EndOfBlock EncodedByteAlign BlackIs1 "
    "DamagedRowsBeforeError JBIG2Globals ColorTransform"
)
_IMAGES = "Width Height ColorSpace BitsPerComponent Intent ImageMask Mask Decode Interpolate SMask SMaskInData Matte"
_STATES = "LW LC LJ ML D RI OP op OPM Font FL SM SA BM CA ca AIS TK G BC TR"
_COLOURS = "N Alternate Range WhitePoint BlackPoint Gamma Colorants Process Components"
_PATTERNS = (
    "PatternType PaintType TilingType XStep YStep Shading ExtGState ShadingType Background AntiAlias Coords Domain "
    "Function Extend BitsPerCoordinate BitsPerFlag VerticesPerRow"
)
_FUNCTIONS = "FunctionType Size BitsPerSample Order Encode C0 C1 Functions Bounds"
# Not CharSet or CIDSet, which are optional, and fail PDF/UA when they are wrong, as they often are.
_FONTS = (
    "BaseFont FirstChar LastChar Widths FontDescriptor Encoding BaseEncoding Differences ToUnicode DescendantFonts "
    "CIDSystemInfo Registry Ordering Supplement DW W DW2 W2 CIDToGIDMap CMapName WMode UseCMap FontBBox FontMatrix "
    "FontName FontFamily FontStretch FontWeight Flags ItalicAngle Ascent Descent Leading CapHeight XHeight StemV "
    "StemH AvgWidth MaxWidth MissingWidth FontFile FontFile2 FontFile3 Length1 Length2 Length3"
)
KEYS = _names(_FORMS, _FILTERS, _IMAGES, _STATES, _COLOURS, _PATTERNS, _FUNCTIONS, _FONTS)
TYPES = _names(
    "XObject Group Mask ExtGState Pattern Shading Function Font FontDescriptor Encoding CMap ColorSpace Stream"
)
DEFAULT_COLOUR_SPACES = ("/DefaultGray", "/DefaultRGB", "/DefaultCMYK")
