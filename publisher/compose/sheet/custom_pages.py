"""A character's values on the pages that an author has drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec import structs

from publisher.compose.evaluator import Evaluator
from publisher.document.custom_sheet import CustomPage, PageArea, PlacedValue
from publisher.document.tables import Figure
from publisher.errors import Fault, Problems, UserError, quote, suggest
from publisher.game import model
from publisher.game.game import Game
from publisher.game.yaml.nodes import Scalar
from publisher.ids import spelling
from publisher.lengths import MM, paper_size
from publisher.media.pdf_page.page import FormField
from publisher.richtext.inline import join, plain
from publisher.richtext.tree import Inline

_UNREACHED = 10.0  # millimetres, by a home printer
_PADDING = 0.8  # millimetres
_SLACK = 0.5  # millimetres, for sizes that were rounded


class _Spot(NamedTuple):
    """Room for one thing. A form may show the same field in several boxes."""

    boxes: tuple[PageArea, ...]
    field: FormField | None = None


class _Plan(NamedTuple):
    """What is the same on a page for everyone."""

    width: float
    height: float
    margin: float
    spots: dict[model.PageValue, list[_Spot]]
    unmapped: tuple[PlacedValue, ...]  # the form's other fields, which a player can still fill in
    borders: tuple[PageArea, ...]


class CustomPageComposer:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._plan = lru_cache(None)(self._plan_afresh)

    def page(self, page: model.DesignedPage, fill: Evaluator) -> CustomPage:
        plan = self._plan(page)
        values = [one for value, spots in plan.spots.items() for one in self._values(value, spots, fill)]
        return CustomPage(
            page.place,
            page.background,
            plain(fill.text(page.description)),
            plan.width,
            plan.height,
            plan.margin,
            _with_sound_groups([*values, *plan.unmapped]),
            plan.borders,
            PageArea(*page.foot) if page.foot else None,
        )

    def _size(self, page: model.DesignedPage) -> tuple[float, float]:
        """In millimetres. Pixels have no size, so they are made as large as the game's paper."""
        picture = page.background
        shape = picture.height / picture.width
        short, long = sorted(paper_size(self.game.paper))
        on_paper = min(short, long / shape) if shape >= 1 else min(long, short / shape)
        width = page.width or (picture.natural_width if picture.is_vector else on_paper) / MM
        return width, width * shape

    def _margin(self, width: float, height: float) -> float:
        """Nothing for a page that is as large as the paper, since it has margins of its own."""
        sides = zip(sorted(paper_size(self.game.paper)), sorted((width, height)), strict=True)
        return max(min(_UNREACHED, *[(paper / MM - own) / 2 for paper, own in sides]), 0)

    def _plan_afresh(self, page: model.DesignedPage) -> _Plan:
        width, height = self._size(page)
        problems = Problems()
        fields = page.background.content.page.fields if page.background.content.page else ()
        boxes: dict[str, list[PageArea]] = defaultdict(list)
        borders = []
        for one in fields:
            box = PageArea(one.left * width, one.top * height, one.width * width, one.height * height)
            boxes[one.name].append(_inside(box, one))
            borders += [box] if one.has_border else []
        named = {name: _Spot(tuple(boxes[name]), one) for name, one in {one.name: one for one in fields}.items()}
        spots = {}
        for value in page.values:
            try:
                in_form = [spot for name in value.field for spot in _named(page, named, name)]
                spots[value] = in_form or self._grid(value, width, height)
            except Fault as fault:
                problems += fault.at(value.place).problems
        if page.foot and not _lies_within(PageArea(*page.foot), width, height):
            problems += _outside("foot", width, height).at(page.place).problems
        if problems:
            raise UserError(*problems)
        used = {spot.field.name for own in spots.values() for spot in own if spot.field}
        unmapped = [
            PlacedValue(
                page.place,
                _hint(one),
                False if one.is_tick_box else "",
                box,
                self._align(one),
                one.is_multiline,
                group=one.group,
            )
            for name, (own, one) in named.items()
            for box in own
            if one and name not in used
        ]
        return _Plan(width, height, self._margin(width, height), spots, tuple(unmapped), tuple(borders))

    def _grid(self, value: model.PageValue, width: float, height: float) -> list[_Spot]:
        """In reading order."""
        whole, gap = PageArea(*value.at), value.gap
        if not _lies_within(whole, width, height):
            raise _outside("at", width, height)
        wide, tall = (whole.width + gap) / value.across, (whole.height + gap) / value.down
        columns = range(value.across)[:: -1 if self.game.conventions.is_right_to_left else 1]
        return [
            _Spot((PageArea(whole.left + column * wide, whole.top + row * tall, wide - gap, tall - gap),))
            for row, column in product(range(value.down), columns)
        ]

    def _align(self, field: FormField | None) -> str:
        """A form's right is the side that lines start on, in a language that runs that way."""
        align = field.align if field else "left"
        return "left" if align == "right" and self.game.conventions.is_right_to_left else align

    def _values(self, value: model.PageValue, spots: list[_Spot], fill: Evaluator) -> Iterator[PlacedValue]:
        """Spots that are left over are still there to be written in."""
        is_a_choice = value.text is not None and all(spot.field and spot.field.group for spot in spots)
        filled = _chosen(value, spots, fill) if is_a_choice else self._filled(value, len(spots), fill)
        if len(filled) > 1 and _holds_lines(value, spots):
            filled = [(fill, _in_lines([content for _, content in filled]))]
        if len(filled) > len(spots):
            what = quote(plain(fill.text(value.label)) if value.label and not value.for_each else _called(value))
            message = f"{what} needs {len(filled)} places on the sheet{fill.for_whom}, and has {len(spots)}."
            raise Fault(message, "Give it more, with `across`, `down` or further fields.").at(value.place)
        if not filled and not value.for_each:
            return
        is_fixed = value.text is not None and not value.for_each and not fill.depends_on_character(value.text)
        for index, (boxes, field) in enumerate(spots):
            own, content = filled[index] if index < len(filled) else (fill.for_spare_copy(value.for_each), None)
            label = plain(own.text(value.label)).strip() or (_hint(field) if field else _called(value))
            is_named_by_item = value.label and value.for_each and value.for_each.name in value.label.names
            has_own_label = is_named_by_item and content is not None
            if len(spots) > 1 and value.ticked is None and value.label and not has_own_label:
                label = f"{label} {index + 1}"
            if content is None:
                content = False if value.ticked else ""
            if value.picture and not content:
                continue
            for box in boxes:
                align = value.align or ("centre" if value.style == "big" else self._align(field))
                is_multiline = field.is_multiline if field else None
                yield PlacedValue(
                    value.place,
                    label,
                    content,
                    box,
                    align=align,
                    is_multiline=is_multiline,
                    style=value.style,
                    size=value.size,
                    smallest=value.smallest,
                    is_fixed=is_fixed,
                    group=field.group if field else "",
                )

    def _filled(
        self, value: model.PageValue, room: int, fill: Evaluator
    ) -> list[tuple[Evaluator, Inline | bool | Figure]]:
        """What goes in each spot, and whose it is."""
        filled: list[tuple[Evaluator, Inline | bool | Figure]] = []
        for _, own in fill.visible_parts([value]):
            if value.ticked and value.for_each:
                filled.append((own, own.holds(value.ticked)))
            elif value.ticked:
                count = own.count(value.ticked) if room > 1 else own.holds(value.ticked)
                filled += [(own, index < count) for index in range(max(count, room))]
            else:
                content = (own.figure(value.picture, value.label) or "") if value.picture else own.text(value.text)
                further = own.count(value.takes) - 1 if value.for_each else room - 1
                again = content
                if value.for_each and content:
                    again = "" if isinstance(content, Figure) else join(content, f" ({self.game.word('continued')})")
                filled += [(own, content), *[(own, again)] * further]
        return filled


def _inside(box: PageArea, field: FormField) -> PageArea:
    """Words keep clear of a field's sides, as they do in a viewer."""
    edge = 0 if field.is_tick_box else min(_PADDING, box.width / 20)
    top = min(_PADDING, box.height / 20) if field.is_multiline else 0
    return PageArea(box.left + edge, box.top + top, box.width - 2 * edge, box.height - top)


def _hint(field: FormField) -> str:
    """Radio buttons share their group's."""
    if not field.hint:
        return field.name
    return field.hint + field.name.removeprefix(field.group) if field.group else field.hint


def _chosen(
    value: model.PageValue, spots: list[_Spot], fill: Evaluator
) -> list[tuple[Evaluator, Inline | bool | Figure]]:
    """A text for radio buttons ticks the one that it names."""
    choices = [field.name.removeprefix(f"{field.group}/") for _, field in spots if field]
    texts = [plain(own.text(value.text)).strip("_ ") for _, own in fill.visible_parts([value])]
    for text in filter(None, texts):
        if spelling(text) not in map(spelling, choices):
            message = f"{quote(_called(value))} has no button {quote(text)}{fill.for_whom}."
            raise Fault(message, f"{suggest(text, choices)} Or give each button a `ticked`.").at(value.place)
    return [(fill, spelling(choice) in map(spelling, texts)) for choice in choices] if texts else []


def _with_sound_groups(values: list[PlacedValue]) -> tuple[PlacedValue, ...]:
    """Radio buttons of which several are ticked can only be tick boxes."""
    ticked = Counter(one.group for one in values if one.group and one.content is True)
    return tuple([structs.replace(one, group="") if ticked[one.group] > 1 else one for one in values])


def _holds_lines(value: model.PageValue, spots: list[_Spot]) -> bool:
    """Whether its items share one box, a line each."""
    (_, field), *others = spots
    return bool(value.text and not (others or value.takes) and (field is None or field.is_multiline))


def _in_lines(texts: list[Inline | bool | Figure]) -> Inline:
    parts = [part for text in texts if text and isinstance(text, str | tuple) for part in ("\n", text)]
    return join(*parts[1:])


def _called(value: model.PageValue) -> str:
    return value.label.plain_words.strip() or value.label.text if value.label else value.field[0]


def _named(page: model.DesignedPage, named: dict[str, _Spot], name: Scalar) -> list[_Spot]:
    """The name of a group of radio buttons stands for them all."""
    if (spelt := " ".join(name.split())) in named:
        return [named[spelt]]
    if buttons := [spot for spot in named.values() if spelt and spot.field and spot.field.group == spelt]:
        return buttons
    file = quote(page.background.path.name)
    if not named:
        raise Fault(f"This page of {file} has no form fields.", "Place the value with `at`, or name another page.")
    near = suggest(spelt, named)
    cure = f"{near if near.endswith('?') else ''} `publish sheet --fields FILE` lists them."
    raise Fault(f"This page of {file} has no field {quote(name)}.", cure.strip())


def _lies_within(box: PageArea, width: float, height: float) -> bool:
    return box.left + box.width <= width + _SLACK and box.top + box.height <= height + _SLACK


def _outside(key: str, width: float, height: float) -> Fault:
    message = f"`{key}` runs off the background, which is {width:.0f} by {height:.0f} mm."
    return Fault(message, "Give left, top, width and height, from its top left corner.")
