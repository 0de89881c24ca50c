"""Works out which choice each edited field of a sheet stands for.

No game says so. A field stands for a choice if, with the choice changed to what was typed, the sheet prints that there.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct, structs

from publisher.compose.sheet import SheetComposer
from publisher.compose.spots import Spot, body_of, empty_columns, spots_of, times_in
from publisher.content import model
from publisher.content.nodes import MapNode, Node, Scalar, mapping, scalar
from publisher.content.pdf_pages.filled import Typed
from publisher.document.inline import plain
from publisher.document.sheet import Lines
from publisher.engine.blanks import GAP
from publisher.engine.character import Character
from publisher.engine.entries import Choice, single_choices, with_choice, with_item
from publisher.engine.opening import made_alone
from publisher.engine.party import Party
from publisher.errors import Place, UserError
from publisher.language.formula import Formula
from publisher.language.values import Row


class Change(NamedTuple):
    choice: Choice
    value: Node
    typed: Typed
    is_item: bool = False  # it is added to a list
    rest: tuple[Typed, ...] = ()  # the other fields of its row


class Reading:
    """One sheet's edits, against the character as they were printed."""

    def __init__(self, party: Party, entry: MapNode) -> None:
        self.party, self.entry, self.composer = party, entry, SheetComposer(party.game)
        self.character = made_alone(party, entry)
        self.sheet = self.composer.filled(party, self.character)
        self.spots, self.values = dict(spots_of(self.sheet)), single_choices(party.plan, self.character)
        self.printed_names = set(_names_in(party.game.sheet))
        self.left: list[tuple[Typed, str]] = []  # each with why, if more can be said than that it is no choice
        self._refusal = ""
        self._tried: Counter[object] = Counter()  # a forged sheet gets no more trials than a real one could need

    def changes(self, edits: list[Typed]) -> list[Change]:
        changes, rows = [], defaultdict[tuple[int, int], dict[int, Typed]](dict)
        lines = {plain(panel.title) for panel in self.sheet.panels if type(panel.body) is Lines}
        columns = empty_columns(self.sheet)
        for typed in edits:
            self._refusal = ""
            if typed.is_tick or not typed.text:
                self.left.append((typed, ""))
            elif typed.label in lines and typed.text.startswith(typed.printed):
                note = typed.text.removeprefix(typed.printed).lstrip(" ,;.") or typed.text
                changes.append(Change(Choice("notes"), self._node(note), typed, is_item=True))
            elif typed.label in columns and not typed.printed:
                row, turn = divmod(typed.turn - 1, len(columns[typed.label]))
                panel, column = columns[typed.label][turn]
                if rows[panel, row].setdefault(column, typed) is not typed:
                    self.left.append((typed, ""))
            elif change := self._single(typed):
                changes.append(change)
            elif (run := self._run_of(typed)) is not None:
                changes += self._row(run, {0: typed})
            else:
                self.left.append((typed, self._refusal))
        return changes + [change for (panel, _), cells in rows.items() for change in self._row(panel, cells)]

    def _node(self, value: object) -> Scalar:
        return scalar(str(value), self.entry.place)

    def _with(self, entry: MapNode) -> dict[tuple[Any, ...], Spot]:
        try:
            return dict(spots_of(self.composer.filled(self.party, made_alone(self.party, entry))))
        except UserError as error:
            self._refusal = self._refusal or error.problems[0].message
            return {}

    def _single(self, typed: Typed) -> Change | None:
        here = [
            at for at, spot in self.spots.items() if spot.text == typed.printed and spot.label in (typed.label, None)
        ]
        self._tried.update(here)
        here = here if here and self._tried[here[0]] <= len(here) + 1 else []
        read = self.party.game.conventions.read_number

        def shown(choice: Choice, value: object) -> list[str]:
            spots = self._with(with_choice(self.party.plan, self.entry, choice, self._node(value)))
            return [spots[at].text for at in here if at in spots]

        def follows(choice: Choice, number: int) -> bool:
            """Tried twice, since one number may give another by chance."""
            if number not in [read(text or "0") for text in shown(choice, number)]:
                return False
            return not (next_up := shown(choice, number + 1)) or number + 1 in map(read, next_up)

        for choice, old in self.values.items() if here else ():
            new: Any
            if isinstance(old, str):
                new, expected = _in_place_of(choice, old, typed)
                is_meant = new and expected in shown(choice, new)
            else:
                new, printed = read(typed.text), read(typed.printed)
                is_meant = isinstance(new, int) and self._may_be(choice, old == printed)
                if is_meant and not follows(choice, new):  # a tally may print as no less than some floor
                    is_under = isinstance(printed, int) and new < printed and shown(choice, new) == [typed.printed]
                    is_meant = is_under and follows(choice, int(printed or 0) + 1)
            if is_meant:
                return Change(choice, self._node(new), typed)
        return None

    def _may_be(self, choice: Choice, is_as_printed: bool) -> bool:
        """A die is not changed to make a total come out. A tally such as XP may print as something else at first."""
        step = self.party.plan.choices[choice.name]
        if isinstance(step, model.Choose):
            return is_as_printed or choice.part is None
        return is_as_printed and (not isinstance(step, model.Roll) or choice.name in self.printed_names)

    def _run_of(self, typed: Typed) -> object:
        """On an author's own page, the run of boxes that this is an empty one of."""
        empty = [at[0] for at, spot in self.spots.items() if spot.label == typed.label and not spot.text]
        runs = (run for run in empty if isinstance(run, Place) and not typed.printed)
        return next((run for run in runs if sum(at[0] == run for at in self.spots) > 1), None)

    def _row(self, panel: Any, cells: dict[int, Typed]) -> Iterator[Change]:
        """What is typed in an empty row, by column, is added to the list that is printed there."""
        self._tried[panel] += 1
        has_room = self._tried[panel] <= sum(at[0] == panel and not spot.text for at, spot in self.spots.items())
        name = cells.get(0)
        for choice in map(Choice, _lists(self.party, self.character) if name and has_room else ()):
            if name and (item := self._item(panel, choice, name, cells)) is not None:
                yield Change(choice, item, name, True, tuple(one for one in cells.values() if one is not name))
                return
        self.left += [(one, "") for one in cells.values()]

    def _item(self, panel: Any, choice: Choice, name: Typed, cells: dict[int, Typed]) -> Node | None:
        """The row of that name; failing that a thing like it, or a thing from nothing."""

        def prints(item: Node, column: int = 0) -> bool:
            self._refusal, text = "", cells[column].text
            spots = self._with(with_item(self.party.plan, self.entry, choice, item))
            return times_in(spots, panel, column, text) > times_in(self.spots, panel, column, text)

        starts = ({"name": name.text, "like": name.text}, {"name": name.text})
        start = next((one for one in starts if prints(self._thing(one))), {})
        thing, left, known = dict(start), [], self._columns_of(choice)
        for column, typed in (one for one in cells.items() if one[0]):
            own = body_of(self.sheet.panels[panel]).columns[column].name
            keys = [key for key in (own, *known) if start and key and key not in thing]
            found = next((key for key in keys if prints(self._thing(thing | {key: typed.text}), column)), None)
            why = ""
            if not found and own in keys and own in known:  # it may be good, and printed in other words
                prints(self._thing(thing | {own: typed.text}), column)
                found, why = None if self._refusal else own, self._refusal
            if found:
                thing[found] = typed.text
            else:
                left.append((typed, why))
        is_a_row = thing == start and prints(self._node(name.text))
        if not (is_a_row or thing):
            return None
        self.left += left
        return self._node(name.text) if is_a_row else self._thing(thing)

    def _thing(self, cells: dict[str, str]) -> MapNode:
        return mapping({Scalar(key): self._node(text) for key, text in cells.items()}, self.entry.place)

    def _columns_of(self, choice: Choice) -> list[str]:
        outcome = self.character.outcomes[choice.name][None]
        sample = next(
            (one for one in (*outcome.value, *(outcome.basis or ())) if isinstance(one, Row) and one.table), None
        )
        return [] if sample is None else [*self.party.game.table_of(sample).kinds]


def _in_place_of(choice: Choice, old: str, typed: Typed) -> tuple[str, str]:
    """What now stands where `old` did, in a field that may hold other words too; and how the field would then print."""
    if not old:
        return typed.text.replace(typed.printed, "", 1).strip() if typed.printed in typed.text else "", typed.text
    caption = f"(?i:{re.escape(choice.name.replace('_', ' '))}: )?"
    if not (found := re.search(f"{caption}{GAP}+" if old == GAP else re.escape(old), typed.printed)):
        return "", ""
    before, after = typed.printed[: found.start()], typed.printed[found.end() :]
    if typed.text.startswith(before) and typed.text.endswith(after):
        new = typed.text[len(before) : len(typed.text) - len(after)].strip()
    elif old == GAP and GAP not in before + after + typed.text:  # the whole field was typed over, to fill its one gap
        new = typed.text.replace(before.strip(), "").replace(after.strip(), "").strip()
    else:
        return "", ""
    new = re.sub(f"^{caption}", "", new).strip("_ ") if old == GAP else new
    return new, before + new + after


def _lists(party: Party, character: Character) -> list[str]:
    return [
        name
        for name, step in party.plan.choices.items()
        if (isinstance(step, model.Choose) or (isinstance(step, model.Pick) and step.open))
        and None in character.outcomes.get(name, ())
        and isinstance(character.names[name], tuple)
    ]


def _names_in(part: Any) -> Iterator[str]:
    if isinstance(part, Formula):
        yield from part.names
    elif isinstance(part, model.Model | tuple):
        for one in structs.astuple(part) if isinstance(part, Struct) else part:
            yield from _names_in(one)
