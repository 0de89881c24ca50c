"""Reads the names and positions of the form fields on a page of an author's PDF. Nothing else of them is kept."""

from collections.abc import Iterator
from typing import Any

from publisher import limits
from publisher.errors import Fault
from publisher.media.geometry import Matrix
from publisher.media.pdf_page.page import FormField
from publisher.media.pdf_page.streams import as_list, entry

_MULTILINE_FLAG, RADIO_FLAG, _PUSH_BUTTON_FLAG = 1 << 12, 1 << 15, 1 << 16
_HIDDEN_FLAG = 1 << 1
_LONGEST_NAME = 300


def fields_of(page: Any, to_unit_square: Matrix, name: str) -> tuple[FormField, ...]:
    """Returns a page's fields from the top down. `name` is the file's, for messages."""
    widgets = [mark for mark in as_list(entry(page, "/Annots")) if entry(mark, "/Subtype") == "/Widget"]
    if len(widgets) > limits.FORM_FIELDS:
        raise Fault(f"{name} has more than {limits.FORM_FIELDS:,} fields on a page.", "Use a simpler form.")
    fields = [field for widget in widgets for field in _field(widget, to_unit_square)]
    return tuple(sorted(fields, key=lambda field: (round(field.top, 2), field.left)))


def _one_line(value: Any) -> str:
    """Returns a PDF string as one line that is safe to show in a terminal."""
    text = value[:_LONGEST_NAME] if isinstance(value, str) else ""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _field(widget: Any, to_unit_square: Matrix) -> Iterator[FormField]:
    """Yields a widget's field, or nothing for a push button, a signature or a field that cannot be seen."""
    ancestry = [widget]
    while isinstance(parent := entry(ancestry[-1], "/Parent"), dict) and len(ancestry) < limits.VECTOR_NESTING:
        ancestry.append(parent)

    def inherited(key: str, default: Any = None) -> Any:
        return next((node[key] for node in ancestry if key in node), default)

    kind, flags = inherited("/FT"), int(inherited("/Ff", 0))
    sides = [float(side) for side in as_list(entry(widget, "/Rect"))]
    if kind not in ("/Tx", "/Ch", "/Btn") or flags & _PUSH_BUTTON_FLAG or int(entry(widget, "/F", 0)) & _HIDDEN_FLAG:
        return
    if len(sides) != 4:
        return
    name = _one_line(".".join(filter(None, [_one_line(entry(node, "/T")) for node in reversed(ancestry)])))
    group = name if kind == "/Btn" and flags & RADIO_FLAG else ""
    if group:  # each radio button is named after its group and its own state
        name += next((_one_line(state) for state in entry(entry(widget, "/AP"), "/N", ()) if state != "/Off"), "")
    xs, ys = zip(*[to_unit_square.apply((sides[start], sides[start + 1])) for start in (0, 2)], strict=True)
    left, right, top, bottom = max(min(xs), 0), min(max(xs), 1), max(1 - max(ys), 0), min(1 - min(ys), 1)
    if name and right > left and bottom > top:
        yield FormField(
            name=name,
            hint=_one_line(inherited("/TU")),
            is_tick_box=kind == "/Btn",
            left=left,
            top=top,
            width=right - left,
            height=bottom - top,
            align={1: "centre", 2: "right"}.get(int(inherited("/Q", 0)), "left"),
            is_multiline=kind == "/Tx" and bool(flags & _MULTILINE_FLAG),
            has_border=bool(entry(entry(widget, "/MK"), "/BC")) and entry(entry(widget, "/BS"), "/W", 1) != 0,
            group=group,
        )
