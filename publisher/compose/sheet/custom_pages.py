"""Fills a character's values into the boxes of a sheet that an author has drawn."""

from collections import Counter
from functools import cache, partial
from typing import NamedTuple

from msgspec import structs

from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.context import OptionalRecorder
from publisher.compose.sheet.custom_page_boxes import ValueSlot, field_alignment, field_label, page_boxes
from publisher.document.custom_sheet import CustomPage, PageArea, PlacedValue
from publisher.document.tables import Figure
from publisher.errors import Fault, quote, suggest
from publisher.game import model
from publisher.game.game import Game
from publisher.ids import comparable_name
from publisher.richtext.inline import join, plain
from publisher.richtext.tree import Inline


class _Filling(NamedTuple):
    """What goes in one slot, with the evaluator that knows its item."""

    evaluator: Evaluator
    content: Inline | bool | Figure


class CustomPageComposer:
    """Composes drawn pages, working out the boxes of each only once."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._boxes = cache(partial(page_boxes, game))

    def page(self, page: model.DesignedPage, evaluator: Evaluator, recorder: OptionalRecorder) -> CustomPage:
        boxes = self._boxes(page)
        values = [
            placed
            for value, slots in boxes.slots.items()
            for placed in self._placed_values(value, slots, evaluator, recorder)
        ]
        return CustomPage(
            page.place,
            background=page.background,
            description=plain(evaluator.text(page.description)),
            width=boxes.width,
            height=boxes.height,
            margin=boxes.margin,
            values=_with_valid_groups([*values, *boxes.unmapped]),
            borders=boxes.borders,
            foot=PageArea(*page.foot) if page.foot else None,
        )

    def _placed_values(
        self, value: model.PageValue, slots: list[ValueSlot], evaluator: Evaluator, recorder: OptionalRecorder
    ) -> list[PlacedValue]:
        """Returns a value in each of its boxes. Slots that are left over are still there to be written in."""
        fillings = self._fillings(value, slots, evaluator)
        if not fillings and not value.for_each:
            return []
        is_fixed = value.text is not None and not value.for_each and not evaluator.depends_on_character(value.text)
        is_labelled_by_item = value.label and value.for_each and value.for_each.name in value.label.names
        placed, filled_by = [], list[Evaluator | None]()
        for index, (boxes, field) in enumerate(slots):
            is_filled = index < len(fillings)
            slot_evaluator, content = fillings[index] if is_filled else _empty_filling(value, evaluator)
            label = plain(slot_evaluator.text(value.label)).strip() or (field_label(field) if field else _name(value))
            if len(slots) > 1 and value.ticked is None and value.label and not (is_labelled_by_item and is_filled):
                label = f"{label} {index + 1}"
            for box in () if value.picture and not content else boxes:
                filled_by.append(slot_evaluator if is_filled else None)
                placed.append(
                    PlacedValue(
                        value.place,
                        label,
                        content,
                        box,
                        align=value.align or ("centre" if value.style == "big" else field_alignment(self.game, field)),
                        is_multiline=field.is_multiline if field else None,
                        style=value.style,
                        size=value.size,
                        smallest=value.smallest,
                        is_fixed=is_fixed,
                        group=field.group if field else "",
                    )
                )
        if recorder:
            recorder.record_placed_values(value, placed, filled_by)
        return placed

    def _fillings(self, value: model.PageValue, slots: list[ValueSlot], evaluator: Evaluator) -> list[_Filling]:
        """Returns what goes in the first of a value's slots, and refuses more than they hold."""
        if value.text is not None and all(slot.field and slot.field.group for slot in slots):
            fillings = _radio_buttons(value, slots, evaluator)
        else:
            fillings = [
                filling
                for _, item_evaluator in evaluator.visible_parts([value])
                for filling in self._fillings_of_item(value, len(slots), item_evaluator)
            ]
        if len(fillings) > 1 and _items_share_one_box(value, slots):
            return [_Filling(evaluator, _as_lines(fillings))]
        if len(fillings) > len(slots):
            name = quote(plain(evaluator.text(value.label)) if value.label and not value.for_each else _name(value))
            message = f"{name} needs {len(fillings)} places on the sheet{evaluator.for_whom}, and has {len(slots)}."
            raise Fault(message, "Give it more, with `across`, `down` or further fields.").at(value.place)
        return fillings

    def _fillings_of_item(self, value: model.PageValue, slot_count: int, evaluator: Evaluator) -> list[_Filling]:
        """Returns the fillings for one item of a value's `for_each`, or for the whole value if it has none."""
        if value.ticked and value.for_each:
            return [_Filling(evaluator, evaluator.holds(value.ticked))]
        if value.ticked:
            ticks = evaluator.count(value.ticked) if slot_count > 1 else evaluator.holds(value.ticked)
            return [_Filling(evaluator, index < ticks) for index in range(max(ticks, slot_count))]
        content = (evaluator.figure(value.picture, value.label) or "") if value.picture else evaluator.text(value.text)
        further_slots = evaluator.count(value.takes) - 1 if value.for_each else slot_count - 1
        repeated = content
        if value.for_each and content:
            repeated = "" if isinstance(content, Figure) else join(content, f" ({self.game.word('continued')})")
        return [_Filling(evaluator, content), *[_Filling(evaluator, repeated)] * further_slots]


def _empty_filling(value: model.PageValue, evaluator: Evaluator) -> _Filling:
    return _Filling(evaluator.for_spare_copy(value.for_each), False if value.ticked else "")


def _radio_buttons(value: model.PageValue, slots: list[ValueSlot], evaluator: Evaluator) -> list[_Filling]:
    """Ticks the radio button that a value's text names."""
    buttons = [field.name.removeprefix(f"{field.group}/") for _, field in slots if field]
    texts = [plain(item.text(value.text)).strip("_ ") for _, item in evaluator.visible_parts([value])]
    for text in filter(None, texts):
        if comparable_name(text) not in map(comparable_name, buttons):
            message = f"{quote(_name(value))} has no button {quote(text)}{evaluator.for_whom}."
            raise Fault(message, f"{suggest(text, buttons)} Or give each button a `ticked`.").at(value.place)
    return (
        [_Filling(evaluator, comparable_name(button) in map(comparable_name, texts)) for button in buttons]
        if texts
        else []
    )


def _with_valid_groups(values: list[PlacedValue]) -> tuple[PlacedValue, ...]:
    """Makes plain tick boxes of any group of radio buttons in which several are ticked."""
    ticked = Counter(value.group for value in values if value.group and value.content is True)
    return tuple([structs.replace(value, group="") if ticked[value.group] > 1 else value for value in values])


def _items_share_one_box(value: model.PageValue, slots: list[ValueSlot]) -> bool:
    (_, field), *others = slots
    return bool(value.text and not (others or value.takes) and (field is None or field.is_multiline))


def _as_lines(fillings: list[_Filling]) -> Inline:
    parts = [part for _, text in fillings if text and isinstance(text, str | tuple) for part in ("\n", text)]
    return join(*parts[1:])


def _name(value: model.PageValue) -> str:
    """Returns what to call a value in a message, without filling in its formulas."""
    return value.label.plain_words.strip() or value.label.text if value.label else value.field[0]
