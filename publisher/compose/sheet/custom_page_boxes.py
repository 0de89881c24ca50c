"""Works out where the boxes are on a page that an author has drawn, from `at` or from the fields of a PDF form."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from publisher.document.custom_sheet import PageArea, PlacedValue
from publisher.errors import Fault, Problems, UserError, quote, suggest
from publisher.game import model
from publisher.game.game import Game
from publisher.game.yaml.nodes import Scalar
from publisher.lengths import MM, paper_size
from publisher.media.pdf_page.page import FormField

# All in millimetres.
_PRINTER_MARGIN = 10.0  # that a home printer cannot reach
_FIELD_PADDING = 0.8
_ROUNDING_SLACK = 0.5


class ValueSlot(NamedTuple):
    """Room for one text, tick or picture. A form may show the same field in several boxes."""

    boxes: tuple[PageArea, ...]
    field: FormField | None = None


class PageBoxes(NamedTuple):
    """What is the same on a drawn page for every character."""

    width: float
    height: float
    margin: float
    slots: dict[model.PageValue, list[ValueSlot]]
    unmapped: tuple[PlacedValue, ...]  # the form's other fields, which a player can still fill in
    borders: tuple[PageArea, ...]


def page_boxes(game: Game, page: model.DesignedPage) -> PageBoxes:
    width, height = _page_size(game, page)
    form = page.background.content.page
    boxes: dict[str, list[PageArea]] = defaultdict(list)
    fields, borders = {}, []
    for field in form.fields if form else ():
        box = PageArea(field.left * width, field.top * height, field.width * width, field.height * height)
        fields[field.name] = field
        boxes[field.name].append(_padded(box, field))
        if field.has_border:
            borders.append(box)
    form_slots = {name: ValueSlot(tuple(boxes[name]), field) for name, field in fields.items()}
    problems, slots = Problems(), {}
    for value in page.values:
        try:
            named = [slot for name in value.field for slot in _slots_named(name, form_slots, page)]
            slots[value] = named or _grid_slots(game, value, width, height)
        except Fault as fault:
            problems += fault.at(value.place).problems
    if page.foot and not _lies_within(PageArea(*page.foot), width, height):
        problems += _off_the_page("foot", width, height).at(page.place).problems
    if problems:
        raise UserError(*problems)
    mapped = {slot.field.name for value_slots in slots.values() for slot in value_slots if slot.field}
    unmapped = [
        PlacedValue(
            page.place,
            label=field_label(field),
            content=False if field.is_tick_box else "",
            box=box,
            align=field_alignment(game, field),
            is_multiline=field.is_multiline,
            group=field.group,
        )
        for name, field in fields.items()
        if name not in mapped
        for box in boxes[name]
    ]
    return PageBoxes(width, height, _margin(game, width, height), slots, tuple(unmapped), tuple(borders))


def field_label(field: FormField) -> str:
    """Returns the form's own words for a field. Radio buttons share theirs, so each adds the name of its choice."""
    if not field.hint:
        return field.name
    return field.hint + field.name.removeprefix(field.group) if field.group else field.hint


def field_alignment(game: Game, field: FormField | None) -> str:
    """Returns a field's alignment. In a right-to-left language, a form's right is our `left`, where lines start."""
    align = field.align if field else "left"
    return "left" if align == "right" and game.conventions.is_right_to_left else align


def _page_size(game: Game, page: model.DesignedPage) -> tuple[float, float]:
    """Returns the width and height in millimetres. Pixels have no size, so they are made as large as the paper."""
    picture = page.background
    aspect = picture.height / picture.width
    short, long = sorted(paper_size(game.paper))
    width_on_paper = min(short, long / aspect) if aspect >= 1 else min(long, short / aspect)
    width = page.width or (picture.natural_width if picture.is_vector else width_on_paper) / MM
    return width, width * aspect


def _margin(game: Game, width: float, height: float) -> float:
    """Returns the margin to keep. A page that is as large as the paper has margins of its own, and needs none."""
    sides = zip(sorted(paper_size(game.paper)), sorted((width, height)), strict=True)
    return max(min(_PRINTER_MARGIN, *[(paper_side / MM - page_side) / 2 for paper_side, page_side in sides]), 0)


def _grid_slots(game: Game, value: model.PageValue, width: float, height: float) -> list[ValueSlot]:
    """Cuts a value's `at` box into its places, in reading order."""
    area, gap = PageArea(*value.at), value.gap
    if not _lies_within(area, width, height):
        raise _off_the_page("at", width, height)
    step_across, step_down = (area.width + gap) / value.across, (area.height + gap) / value.down
    columns = range(value.across)[:: -1 if game.conventions.is_right_to_left else 1]
    corners = [(area.left + x * step_across, area.top + y * step_down) for y, x in product(range(value.down), columns)]
    return [ValueSlot((PageArea(left, top, step_across - gap, step_down - gap),)) for left, top in corners]


def _padded(box: PageArea, field: FormField) -> PageArea:
    """Returns the part of a field that text may fill, which keeps clear of its sides as it does in a viewer."""
    side = 0 if field.is_tick_box else min(_FIELD_PADDING, box.width / 20)
    top = min(_FIELD_PADDING, box.height / 20) if field.is_multiline else 0
    return PageArea(box.left + side, box.top + top, box.width - 2 * side, box.height - top)


def _slots_named(name: Scalar, form_slots: dict[str, ValueSlot], page: model.DesignedPage) -> list[ValueSlot]:
    """Returns the form's field of that name, or all the radio buttons of the group of that name."""
    if (wanted := " ".join(name.split())) in form_slots:
        return [form_slots[wanted]]
    if buttons := [slot for slot in form_slots.values() if wanted and slot.field and slot.field.group == wanted]:
        return buttons
    file = quote(page.background.path.name)
    if not form_slots:
        raise Fault(f"This page of {file} has no form fields.", "Place the value with `at`, or name another page.")
    suggestion = suggest(wanted, form_slots)
    cure = f"{suggestion if suggestion.endswith('?') else ''} `publish sheet --fields FILE` lists them."
    raise Fault(f"This page of {file} has no field {quote(name)}.", cure.strip())


def _lies_within(box: PageArea, width: float, height: float) -> bool:
    return box.left + box.width <= width + _ROUNDING_SLACK and box.top + box.height <= height + _ROUNDING_SLACK


def _off_the_page(key: str, width: float, height: float) -> Fault:
    message = f"`{key}` runs off the background, which is {width:.0f} by {height:.0f} mm."
    return Fault(message, "Give left, top, width and height, from its top left corner.")
