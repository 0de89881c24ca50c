"""Where a form's fields lie on a page. Nothing else of them is kept."""

from collections.abc import Iterator
from typing import Any

from publisher import limits
from publisher.errors import Fault
from publisher.media.geometry import Matrix
from publisher.media.pdf_page.page import FormField
from publisher.media.pdf_page.streams import as_list, entry

_MULTILINE, RADIO_FLAG, _PUSH_BUTTON = 1 << 12, 1 << 15, 1 << 16
_HIDDEN = 1 << 1
_LONGEST_NAME = 300


def fields_of(page: Any, to_unit_square: Matrix, name: str) -> tuple[FormField, ...]:
    """From the top of the page down."""
    widgets = [one for one in as_list(entry(page, "/Annots")) if entry(one, "/Subtype") == "/Widget"]
    if len(widgets) > limits.FORM_FIELDS:
        raise Fault(f"{name} has more than {limits.FORM_FIELDS:,} fields on a page.", "Use a simpler form.")
    found = [field for widget in widgets for field in _field(widget, to_unit_square)]
    return tuple(sorted(found, key=lambda field: (round(field.top, 2), field.left)))


def _words(value: Any) -> str:
    """On one line, and safe to show in a terminal."""
    text = value[:_LONGEST_NAME] if isinstance(value, str) else ""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _field(widget: Any, to_unit_square: Matrix) -> Iterator[FormField]:
    """Nothing for a button or a signature, or for one that cannot be seen."""
    family = [widget]
    while isinstance(parent := entry(family[-1], "/Parent"), dict) and len(family) < limits.VECTOR_NESTING:
        family.append(parent)

    def inherited(key: str, default: Any = None) -> Any:
        return next((one[key] for one in family if key in one), default)

    kind, flags = inherited("/FT"), int(inherited("/Ff", 0))
    sides = [float(side) for side in as_list(entry(widget, "/Rect"))]
    if kind not in ("/Tx", "/Ch", "/Btn") or flags & _PUSH_BUTTON or int(entry(widget, "/F", 0)) & _HIDDEN:
        return
    if len(sides) != 4:
        return
    name = _words(".".join(filter(None, [_words(entry(one, "/T")) for one in reversed(family)])))
    group = name if kind == "/Btn" and flags & RADIO_FLAG else ""
    if group:  # each of a group goes by its own choice
        name += next((_words(state) for state in entry(entry(widget, "/AP"), "/N", ()) if state != "/Off"), "")
    xs, ys = zip(*[to_unit_square.apply((sides[at], sides[at + 1])) for at in (0, 2)], strict=True)
    left, right, top, bottom = max(min(xs), 0), min(max(xs), 1), max(1 - max(ys), 0), min(1 - min(ys), 1)
    if name and right > left and bottom > top:
        yield FormField(
            name=name,
            hint=_words(inherited("/TU")),
            is_tick_box=kind == "/Btn",
            left=left,
            top=top,
            width=right - left,
            height=bottom - top,
            align={1: "centre", 2: "right"}.get(int(inherited("/Q", 0)), "left"),
            is_multiline=kind == "/Tx" and bool(flags & _MULTILINE),
            has_border=bool(entry(entry(widget, "/MK"), "/BC")) and entry(entry(widget, "/BS"), "/W", 1) != 0,
            group=group,
        )
