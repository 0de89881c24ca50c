"""Form fields. reportlab's own take neither our fonts nor letters beyond Latin-1, so each brings its appearance."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from reportlab.pdfbase import pdfdoc

from publisher.language.ids import slug
from publisher.pdf.box import Box, Field
from publisher.pdf.text import ACROSS

_EDIT_FONTS = (
    b"<</Font<</Helv<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    b"/ZaDb<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>>>>>"
)
_MULTILINE = 1 << 12


def _string(text: str) -> str:
    return f"<{text.encode().hex()}>" if text.isascii() else f"<feff{text.encode('utf-16-be').hex()}>"


class _Widget(pdfdoc.PDFObject):
    def __init__(self, source: str) -> None:
        self.source = source.encode()

    def format(self, document: Any) -> bytes:
        return self.source


class Form:
    def __init__(self, pdf: Any, appearance: Callable[[Box, float], str]) -> None:
        self.pdf, self._appearance = pdf, lru_cache(4096)(appearance)
        self._describe = lru_cache(4096)(self._describe_afresh)
        self._fields: list[bytes] = []
        self._nothing = Box(1, 1)
        self._character = 0
        self._seen: Counter[str] = Counter()

    def begin_character(self) -> None:
        self._character += 1
        self._seen.clear()

    def widget(self, field: Field, x: float, top: float) -> bytes:
        """Returns the reference to a new field."""
        name, bleed, entries = self._describe(field)
        self._seen[name] += 1
        unique = f"c{self._character}_{name}_{self._seen[name]}"
        area = f"{x:.1f} {top - field.look.height - bleed:.1f} {x + field.look.width:.1f} {top + bleed:.1f}"
        widget = _Widget(f"<</Type/Annot/Subtype/Widget/F 4/T({unique})/Rect[{area}]{entries}>>")
        self.pdf.Reference(widget)
        self._fields.append(b"%d 0 R" % self.pdf.objectcounter)
        return self._fields[-1]

    def _describe_afresh(self, field: Field) -> tuple[str, float, str]:
        name = slug(field.label.encode("ascii", "ignore").decode() + " ").strip()[:40]
        name = name if name.replace("_", "").isalnum() else "field"
        tip = f"/TU{_string(field.label)}" if field.label else ""
        if isinstance(field.value, bool):
            state = "/Yes" if field.value else "/Off"
            states = f"/Yes {self._appearance(field.look, 0)}/Off {self._appearance(self._nothing, 0)}"
            return name, 0, f"{tip}/FT/Btn/V{state}/AS{state}/DA(/ZaDb 0 Tf 0 g)/AP<</N<<{states}>>>>"
        bleed = max(0, field.size * 1.35 - field.look.height) / 2  # room for accents and descenders
        # Size 0 has a viewer shrink what is typed to fit, which suits a big number or a name.
        size = 0 if field.size > 12 else field.size
        flags = f"/Ff {_MULTILINE}" if field.multiline else ""
        entries = f"/FT/Tx{flags}/V{_string(field.value)}/DA(/Helv {size:g} Tf 0 g)/Q {ACROSS[field.align] * 2:.0f}"
        return name, bleed, f"{tip}{entries}/AP<</N {self._appearance(field.look, bleed)}>>"

    def finish(self) -> None:
        if self._fields:
            entries = {"Fields": b"[%s]" % b" ".join(self._fields), "DR": _EDIT_FONTS, "DA": b"(/Helv 0 Tf 0 g)"}
            self.pdf.Catalog.AcroForm = pdfdoc.PDFDictionary(entries)
