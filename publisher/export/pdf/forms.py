"""Writes a PDF's form fields. Each has its own appearance, and the font for typing is embedded whole."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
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
_FALLBACK_FONT = "Text"  # the same font, for a value in another script, whose letters the viewer must find
_SPACES = range(0x2002, 0x200B)  # pasted text has them, and pdf.js draws nothing of a text with a letter it lacks
_UNTICKED = Frame(1, 1)


def _padding(field: Field) -> tuple[float, float]:
    """Returns the room to add above and below a field, for accents and descenders.

    MuPDF sets a field of several lines lower than it is printed, so that gets more below.
    """
    padding = max(0, field.size * 1.35 - field.appearance.height) / 2
    return padding, field.size / 3 if field.is_multiline else padding


class _RadioGroup(NamedTuple):
    """A group of radio buttons is one field."""

    number: int  # of its object
    name_entries: str
    buttons: list[int]
    chosen: list[str]  # the state of the one that is on, if one is


class FormWriter:
    """The form writer collects the fields of one file. `unlabelled` is the name of a field with no label."""

    def __init__(self, painter: Painter, typing_face: Callable[[], Face], unlabelled: str) -> None:
        self.typing_face = typing_face
        self.painter, self.objects, self.unlabelled = painter, painter.objects, unlabelled
        self.records: Sequence[bytes] = ()  # each sheet's saved character, for when the filled file is read back
        self._fields: list[int] = []
        self._sheet_numbers: dict[int, int] = {}  # by the number of the structure part that each sheet is
        self._name_counts: Counter[tuple[int, str]] = Counter()
        self._tick_box_counts: Counter[tuple[int, str]] = Counter()
        self._names: dict[str, str] = {}
        self._tick_appearance = cache(self._add_appearance)
        self._groups: dict[tuple[int, str], _RadioGroup] = {}

    @cached_property
    def _resources(self) -> int:
        """Returns the object for the form's fonts. Each text box names it too, or pdf.js would not find them."""
        return self.objects.add()

    @cached_property
    def _typeable_letters(self) -> frozenset[str]:
        return frozenset(map(chr, [*self.typing_face().hb_face.unicodes, *_SPACES, ord("\n")]))

    def add_field(self, field: Field, x: float, top: float, part: int, entries: str) -> int:
        """Adds a field's widget, and returns the number of its object."""
        frame, label = field.appearance, field.label or self.unlabelled
        if part not in self._sheet_numbers and len(self._sheet_numbers) < len(self.records):
            # On a field, it goes wherever its page is copied to, and is left behind with it.
            entries += f"/Publish {self.objects.add_stream(self.records[len(self._sheet_numbers)])} 0 R"
        sheet = self._sheet_numbers.setdefault(part, len(self._sheet_numbers) + 1)
        above, below = _padding(field)
        area = f"{x:.1f} {top - frame.height - below:.1f} {x + frame.width:.1f} {top + above:.1f}"
        # It has no border, which would take room from what is typed.
        widget = f"/Type/Annot/Subtype/Widget/F 4/Rect[{area}]/BS<</W 0>>{entries}"
        if field.group:
            return self._add_radio_button(field, sheet, f"{widget}/TU{text_string(label)}")
        name = self._unique_name(sheet, label)
        if isinstance(field.value, bool):  # a screen reader must be able to tell the tick boxes of a row apart
            self._tick_box_counts[sheet, label] += 1
            label = f"{label} {self._tick_box_counts[sheet, label]}"
            type_entries = f"/FT/Btn{'/V/Yes/DV/Yes' if field.value else '/V/Off'}{self._button_entries(field, '/Yes')}"
        else:
            type_entries = self._text_box_entries(field, field.value)
        self._fields.append(self.objects.add(f"<<{widget}/T({name})/TU{text_string(label)}{type_entries}>>"))
        return self._fields[-1]

    def _unique_name(self, sheet: int, label: str) -> str:
        """Returns a new name for a field, such as `c2_health_1` for the first Health on the second sheet."""
        if label not in self._names:
            self._names[label] = re.sub(r"[^a-z0-9]+", "_", label.lower()).strip("_")[:40] or "field"
        name = self._names[label]
        self._name_counts[sheet, name] += 1
        return f"c{sheet}_{name}_{self._name_counts[sheet, name]}"

    def _add_radio_button(self, field: Field, sheet: int, widget: str) -> int:
        key = (sheet, field.group)
        if key not in self._groups:
            name_entries = f"/T({self._unique_name(sheet, field.group)})/TU{text_string(field.group)}"
            self._groups[key] = _RadioGroup(self.objects.add(), name_entries, [], [])
            self._fields.append(self._groups[key].number)
        group = self._groups[key]
        state = f"/Choice{len(group.buttons) + 1}"
        if field.value:
            group.chosen.append(state)
        group.buttons.append(
            self.objects.add(f"<<{widget}/Parent {group.number} 0 R{self._button_entries(field, state)}>>")
        )
        return group.buttons[-1]

    def _button_entries(self, field: Field, on: str) -> str:
        appearances = f"{on} {self._tick_appearance(field.appearance)} 0 R/Off {self._tick_appearance(_UNTICKED)} 0 R"
        return f"/AS{on if field.value else '/Off'}/AP<</N<<{appearances}>>>>"

    def _text_box_entries(self, field: Field, value: str) -> str:
        """Returns a text box's entries. Each has its own appearance, since a program that fills it rewrites that."""
        size = 0 if field.size > 12 else field.size  # 0 has a viewer shrink what is typed to fit, which suits a name
        flags = f"/Ff {_MULTILINE}" if field.is_multiline else ""
        font = _TYPING_FONT if self._typeable_letters.issuperset(value) else _FALLBACK_FONT
        appearance = self._add_appearance(field.appearance, "/Tx BMC q %sQ EMC", *_padding(field))
        flags += f"/DV{text_string(value)}" if value else ""  # which tells what was printed from what is typed
        return (
            f"/FT/Tx{flags}/V{text_string(value)}/DA(/{font} {size:.4g} Tf 0 g)/Q {field.alignment * 2:.0f}"
            f"/DR {self._resources} 0 R/AP<</N {appearance} 0 R>>"
        )

    def _add_appearance(self, frame: Frame, template: str = "%s", above: float = 0, below: float = 0) -> int:
        code = self.painter.draw(frame).code
        code = f"1 0 0 1 0 {frame.height + below:.2f} cm\n{code}" if code else ""
        return self.painter.add_form(template % code, f"0 0 {frame.width:.2f} {above + frame.height + below:.2f}")

    @property
    def has_fields(self) -> bool:
        return bool(self._fields)

    def finish(self) -> str:
        """Writes the typing font and the radio groups, and returns the catalog's entry for the form."""
        typing_face = self.typing_face()
        font = EmbeddedFace(typing_face, _TYPING_FONT)
        # A letter's code is its Unicode number, which every viewer can find.
        for code in typing_face.hb_face.unicodes:
            if 32 <= code < 0xFFFE:
                font.assign(code, typing_face.hb_font.get_nominal_glyph(code), chr(code))
        for code in _SPACES:
            if code not in font.glyphs:
                font.assign(code, font.glyphs[ord(" ")], chr(code))
        font_object = font.write(self.objects)
        self.objects.put(
            self._resources, f"<</Font<</{_TYPING_FONT} {font_object} 0 R/{_FALLBACK_FONT} {font_object} 0 R>>>>"
        )
        for number, name_entries, buttons, chosen in self._groups.values():
            value = f"/V{chosen[0]}/DV{chosen[0]}" if chosen else "/V/Off"
            kids = " ".join(f"{button} 0 R" for button in buttons)
            self.objects.put(number, f"<</FT/Btn/Ff {_RADIO}{name_entries}{value}/Kids[{kids}]>>")
        fields = " ".join(f"{field} 0 R" for field in self._fields)
        return f"/AcroForm<</Fields[{fields}]/DR {self._resources} 0 R/DA(/{_TYPING_FONT} 0 Tf 0 g)>>"
