"""Reads a map's keys from Markdown or YAML, and puts them on its figure. `rooms.py` finds their rooms later."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import structs

from publisher.compose.evaluator import Evaluator
from publisher.document import prose
from publisher.document.tables import Figure, MapKey
from publisher.errors import Fault, Place, Problem, Problems, quote
from publisher.game import model
from publisher.markdown.blocks import Block, walk
from publisher.markdown.map_keys import POSITION, position_in
from publisher.richtext.inline import find_all, plain
from publisher.richtext.secrets import has_secrets
from publisher.richtext.tree import Inline, Link

_QUOTED = re.compile(r"""["'“”„‘’‚«»‹›「『]\s?(.+?)\s?["'“”‘’«»‹›」』]""")
_LONGEST_LABEL = 60  # letters
_EXAMPLE = "Write it as “Gate at 12, 80”: across, then down, in per cent."


class PendingKey(MapKey, frozen=True):
    """A key whose room is not yet known. Its `label` is what was typed."""

    room: str | Link = ""  # a heading's name or number, or a link to it; empty if it leads nowhere
    shows_number: bool = True  # of its room, in the place of its label


def key_from_item(item: Block, place: Place, with_values: Callable[[Inline], Inline]) -> PendingKey | None:
    """Returns the key that an item of a list gives, or None if it has no position or names nothing."""
    if (position := position_in(item)) is None:
        return None
    text = with_values(next(block.text for block in walk(item.children) if block.kind == "paragraph"))
    words = " ".join(plain(text).rpartition(position[0])[0].split()).rstrip(":, ")
    link = next(iter(find_all(text, Link)), None)
    x, y = (float(re.sub("[−–]", "-", position[axis])) for axis in "xy")
    if label := _QUOTED.fullmatch(words):
        return PendingKey(place, label[1], x, y, is_secret=item.is_secret_key, room=link or "", shows_number=False)
    if not (words or link):
        return None
    typed = words or (link.address.lstrip("#") if link else "")
    return PendingKey(place, typed, x, y, is_secret=item.is_secret_key, room=link or words)


def take_keys(
    blocks: list[prose.Block],
    key_list: Block,
    place_of: Callable[[int], Place],
    with_values: Callable[[Inline], Inline],
    problems: Problems,
) -> Block:
    """Puts a list's keys on the last figure among the blocks, and returns the list of the items that are left to print.

    A secret item is never left to print, since nothing would then say that it is secret.
    """
    index = _last_figure(blocks)
    if index is None:
        message = "These keys have no map, so they print as a list for the GM, without any secret ones."
        problems.warn(Problem(place_of(key_list.line), message, "Mend the picture, and give it a line of its own."))
    keys, others = [], []
    for item in key_list.children:
        if index is not None and (key := key_from_item(item, place_of(item.line), with_values)):
            keys.append(key)
            continue
        if index is not None:
            outcome = "is left out" if item.is_secret_key else "prints as text for the GM"
            message = f"This key is not understood, so it {outcome}."
            problems.warn(Problem(place_of(item.line), message, _EXAMPLE))
        if not item.is_secret_key:
            others.append(item)
    _add_keys(blocks, index, keys, problems)
    return structs.replace(key_list, children=others, holds_keys=False)


def warn_of_stray_keys(block: Block, place: Place, problems: Problems) -> None:
    """Warns of a list of several items that all end with a position, since it stands under no picture."""
    if len(block.children) > 1 and all(map(position_in, block.children)):
        message = "This list looks like the keys of a map, but prints as text."
        problems.warn(Problem(place, message, "Put it straight after the picture, with nothing between them."))


def add_section_keys(
    blocks: list[prose.Block], section: model.Section, evaluator: Evaluator, problems: Problems
) -> None:
    """Puts the `keys` of a section of YAML on the last figure among the blocks of its text."""
    if (index := _last_figure(blocks)) is None:
        cure = "Start its `text` with one, such as ![](art/map.svg), before any heading."
        problems.append(Problem(section.keys[0].place, "This section has keys, but no picture for them.", cure))
    _add_keys(blocks, index, list(_keys_from_yaml(section.keys, evaluator)), problems)


def may_have_keys(part: model.Chapter | model.Section) -> bool:
    """Tells, without composing a chapter or a section, whether it may hold a map with keys."""
    return bool((isinstance(part, model.Section) and part.keys) or POSITION.search(part.text or ""))


def _keys_from_yaml(keys: Iterable[model.MapKey], evaluator: Evaluator) -> Iterator[PendingKey]:
    for key in keys:
        if evaluator.holds(key.when):
            room, label = plain(evaluator.text(key.room)), plain(evaluator.text(key.label))
            is_secret = key.secret or any(has_secrets(text.template) for text in (key.room, key.label) if text)
            if not (room or label or is_secret):
                raise Fault("This key shows nothing.", "Give it a `room` or a `label`.").at(key.place)
            if len(key.at) != 2:
                raise Fault("`at` needs two numbers.", "Give per cent across and down: [12, 80].").at(key.place)
            x, y = key.at
            yield PendingKey(key.place, label or room, x, y, is_secret=is_secret, room=room, shows_number=not label)


def _last_figure(blocks: Sequence[prose.Block]) -> int | None:
    return max((index for index, block in enumerate(blocks) if isinstance(block, Figure)), default=None)


def _add_keys(blocks: list[prose.Block], index: int | None, keys: list[PendingKey], problems: Problems) -> None:
    """Gives keys to the figure at this index, and makes sure that the whole of it is printed, once."""
    if index is None or not isinstance(figure := blocks[index], Figure):
        return
    is_background = figure.position == "background"
    for flag, is_set in {".crop": figure.is_cropped, ".fill": figure.fills, ".background": is_background}.items():
        if is_set:
            message = f"A map with keys always prints whole and once, so {quote(flag)} does nothing here."
            problems.warn(Problem(figure.place, message, "Remove it."))
    blocks[index] = structs.replace(
        figure,
        keys=(*figure.keys, *(key for key in keys if _fits_on_a_map(key, problems))),
        is_cropped=False,
        fills=False,
        position="column" if is_background else figure.position,
    )


def _fits_on_a_map(key: PendingKey, problems: Problems) -> bool:
    """Tells whether a key can be drawn, and otherwise warns that it is left out."""
    if not (0 <= key.x <= 100 and 0 <= key.y <= 100):
        message = f"The key {quote(key.label)} at {key.x:g}, {key.y:g} is off the picture, so it is left out."
        cure = "Give per cent across and down, from 0 to 100. The preview's grid shows them."
    elif len(key.label) > _LONGEST_LABEL and not key.shows_number:
        message = f"The label {quote(key.label)} is too long for a map, so it is left out."
        cure = f"Shorten it to {_LONGEST_LABEL} letters."
    else:
        return True
    problems.warn(Problem(key.place, message, cure))
    return False
