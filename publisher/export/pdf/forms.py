"""Form fields. Each brings its own appearance, and what is typed into one is drawn in a font that is embedded whole."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from publisher.export.pdf.fonts import EmbeddedFace
from publisher.export.pdf.objects import text_string
from publisher.export.pdf.painter import Painter
from publisher.layout.frame import Field, Frame
from publisher.text.font_face import Face

_MULTILINE, _RADIO = 1 << 12, 1 << 15
# Only a key into the resources. PDFium draws all but Western letters in other fonts, or not at all, unless the key is
# one of four that it takes for a symbol font's. Of those, this is the one least likely to mean anything elsewhere.
_TYPING_FONT = "Wingdings3"
_BORROWING_FONT = "Text"  # the same font, for a value in another script, whose letters the viewer must find
_SPACES = range(0x2002, 0x200B)  # pasted text has them, and pdf.js draws nothing of a text with a letter it lacks


def _bleed(field: Field) -> tuple[float, float]:
    """Room above and below, for accents and descenders. MuPDF sets several lines lower than they are printed."""
    each = max(0, field.size * 1.35 - field.appearance.height) / 2
    return each, field.size / 3 if field.is_multiline else each


class _Group(NamedTuple):
    """Radio buttons, which are one field."""

    number: int  # of its object
    naming: str
    buttons: list[int]
    chosen: list[str]  # the state of the one that is on, if one is


class Form:
    """`unlabelled` is what a field with no label is called."""

    def __init__(self, painter: Painter, typing_face: Callable[[], Face], unlabelled: str) -> None:
        self.typing_face = typing_face
        self.painter, self.objects, self.unlabelled = painter, painter.objects, unlabelled
        self.records: Sequence[bytes] = ()  # who is on each sheet, for when it is brought back
        self._fields: list[int] = []
        self._sheets: dict[int, int] = {}  # by the part that each is in
        self._seen: Counter[tuple[int, str]] = Counter()
        self._boxes: Counter[tuple[int, str]] = Counter()
        self._names: dict[str, str] = {}
        self._ticks: dict[Frame | None, int] = {}
        self._groups: dict[tuple[int, str], _Group] = {}

    @cached_property
    def _resources(self) -> int:
        """Each text box names them too, or pdf.js looks no further than the fonts of its old appearance."""
        return self.objects.add()

    @cached_property
    def _letters(self) -> frozenset[str]:
        return frozenset(map(chr, [*self.typing_face().hb_face.unicodes, *_SPACES, ord("\n")]))

    def add_field(self, field: Field, x: float, top: float, part: int, entries: str) -> int:
        """Each sheet's fields are named apart: `c2_health_1`. A border would take room from what is typed."""
        look, label = field.appearance, field.label or self.unlabelled
        if part not in self._sheets and len(self._sheets) < len(self.records):
            # On a field, it goes wherever its page is copied to, and is left behind with it.
            entries += f"/Publish {self.objects.add_stream(self.records[len(self._sheets)])} 0 R"
        sheet = self._sheets.setdefault(part, len(self._sheets) + 1)
        above, below = _bleed(field)
        area = f"{x:.1f} {top - look.height - below:.1f} {x + look.width:.1f} {top + above:.1f}"
        widget = f"/Type/Annot/Subtype/Widget/F 4/Rect[{area}]/BS<</W 0>>{entries}"
        if field.group:
            return self._radio_button(field, sheet, f"{widget}/TU{text_string(label)}")
        name = self._name(sheet, label)
        if isinstance(field.value, bool):  # someone who hears a row of them must be able to tell which this is
            self._boxes[sheet, label] += 1
            label = f"{label} {self._boxes[sheet, label]}"
            own = f"/FT/Btn{'/V/Yes/DV/Yes' if field.value else '/V/Off'}{self._states(field, '/Yes')}"
        else:
            own = self._text_box(field, field.value)
        self._fields.append(self.objects.add(f"<<{widget}/T({name})/TU{text_string(label)}{own}>>"))
        return self._fields[-1]

    def _name(self, sheet: int, label: str) -> str:
        if label not in self._names:
            self._names[label] = re.sub(r"[^a-z0-9]+", "_", label.lower()).strip("_")[:40] or "field"
        name = self._names[label]
        self._seen[sheet, name] += 1
        return f"c{sheet}_{name}_{self._seen[sheet, name]}"

    def _radio_button(self, field: Field, sheet: int, widget: str) -> int:
        key = (sheet, field.group)
        if key not in self._groups:
            naming = f"/T({self._name(sheet, field.group)})/TU{text_string(field.group)}"
            self._groups[key] = _Group(self.objects.add(), naming, [], [])
            self._fields.append(self._groups[key].number)
        group = self._groups[key]
        state = f"/Choice{len(group.buttons) + 1}"
        if field.value:
            group.chosen.append(state)
        group.buttons.append(self.objects.add(f"<<{widget}/Parent {group.number} 0 R{self._states(field, state)}>>"))
        return group.buttons[-1]

    def _states(self, field: Field, on: str) -> str:
        if field.appearance not in self._ticks:
            self._ticks[field.appearance] = self._appearance(field.appearance)
        if None not in self._ticks:
            self._ticks[None] = self._appearance(Frame(1, 1))
        looks = f"{on} {self._ticks[field.appearance]} 0 R/Off {self._ticks[None]} 0 R"
        return f"/AS{on if field.value else '/Off'}/AP<</N<<{looks}>>>>"

    def _text_box(self, field: Field, value: str) -> str:
        """No two share an appearance, since a program that fills one in rewrites it where it lies."""
        size = 0 if field.size > 12 else field.size  # 0 has a viewer shrink what is typed to fit, which suits a name
        flags = f"/Ff {_MULTILINE}" if field.is_multiline else ""
        font = _TYPING_FONT if self._letters.issuperset(value) else _BORROWING_FONT
        appearance = self._appearance(field.appearance, "/Tx BMC q %sQ EMC", *_bleed(field))
        flags += f"/DV{text_string(value)}" if value else ""  # which tells what was printed from what is typed
        return (
            f"/FT/Tx{flags}/V{text_string(value)}/DA(/{font} {size:.4g} Tf 0 g)/Q {field.alignment * 2:.0f}"
            f"/DR {self._resources} 0 R/AP<</N {appearance} 0 R>>"
        )

    def _appearance(self, look: Frame, template: str = "%s", above: float = 0, below: float = 0) -> int:
        code = self.painter.draw(look).code
        code = f"1 0 0 1 0 {look.height + below:.2f} cm\n{code}" if code else ""
        return self.painter.add_form(template % code, f"0 0 {look.width:.2f} {above + look.height + below:.2f}")

    @property
    def has_fields(self) -> bool:
        return bool(self._fields)

    def finish(self) -> str:
        """Returns its entry in the catalog. A letter's code is its own number, which every viewer can find."""
        typing_face = self.typing_face()
        font = EmbeddedFace(typing_face, _TYPING_FONT)
        for code in typing_face.hb_face.unicodes:
            if 32 <= code < 0xFFFE:
                font.assign(code, typing_face.hb_font.get_nominal_glyph(code), chr(code))
        for code in _SPACES:
            if code not in font.glyphs:
                font.assign(code, font.glyphs[ord(" ")], chr(code))
        written = font.write(self.objects)
        self.objects.put(self._resources, f"<</Font<</{_TYPING_FONT} {written} 0 R/{_BORROWING_FONT} {written} 0 R>>>>")
        for number, naming, buttons, chosen in self._groups.values():
            value = f"/V{chosen[0]}/DV{chosen[0]}" if chosen else "/V/Off"
            kids = " ".join(f"{button} 0 R" for button in buttons)
            self.objects.put(number, f"<</FT/Btn/Ff {_RADIO}{naming}{value}/Kids[{kids}]>>")
        fields = " ".join(f"{field} 0 R" for field in self._fields)
        return f"/AcroForm<</Fields[{fields}]/DR {self._resources} 0 R/DA(/{_TYPING_FONT} 0 Tf 0 g)>>"
