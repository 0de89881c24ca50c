"""Works out which choice each edited field of a sheet stands for.

No game says so. A field stands for a choice if, with the choice changed to what was typed, the sheet prints that there.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct, structs

from publisher.compose.sheet.composer import SheetComposer
from publisher.compose.sheet.form_fields import Labels, Spot, body_of, empty_columns, spots_of, times_in
from publisher.engine.blanks import GAP
from publisher.engine.character import Character
from publisher.engine.custom_items import tables_of
from publisher.engine.party import Party
from publisher.errors import Place, UserError, quote
from publisher.formula.expression import Formula
from publisher.formula.game_table import GameTable
from publisher.game import model
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, scalar, sequence
from publisher.media.pdf_page.filled_form import Typed
from publisher.party.entries import Choice, single_choices, with_choice, with_item
from publisher.party.load import build_alone
from publisher.party.read_entry import ADJUSTED

_MOST_REASONS = 12  # of a character's adjustments, that are each tried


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
        self.character = build_alone(party, entry)
        self.sheet = self.composer.filled(party, self.character)
        self.labels = Labels(self.sheet, party.game.word("notes"))
        self.spots, self.values = self.labels.spots, single_choices(party.plan, self.character)
        self.printed_names = set(_names_in(party.game.sheet))
        self.left: list[tuple[Typed, str]] = []  # each with why, if more can be said than that it is no choice
        self._refusal = ""
        self._tried: Counter[object] = Counter()  # a forged sheet gets no more trials than a real one could need

    def changes(self, edits: list[Typed]) -> list[Change]:
        changes, rows = [], defaultdict[tuple[int, int], dict[int, Typed]](dict)
        columns = empty_columns(self.sheet)
        for typed in edits:
            self._refusal = ""
            if typed.is_tick or not typed.text:
                self.left.append((typed, ""))
            elif self.labels.is_a_note(typed) and typed.text.startswith(typed.printed):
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
                self.left.append((typed, self._why_not(typed)))
        return changes + [change for (panel, _), cells in rows.items() for change in self._row(panel, cells)]

    def _why_not(self, typed: Typed) -> str:
        refusal, read = self._refusal, self.party.game.conventions.read_number
        if self.labels.is_a_note(typed):
            return "A note can be added to, but not reworded. Change it in the party file."
        if not isinstance(read(typed.printed), int):
            return refusal
        if not isinstance(read(typed.text), int):
            return "It is not a whole number. Change the party file, if it should last."
        here = self.labels.spots_for(typed)
        for reason, spots in self._unadjusted.items():
            if bare := next((spots[at].text for at in here if at in spots and spots[at] != self.spots[at]), ""):
                cure = f"In the party file, change what it comes from, or `{ADJUSTED}`."
                return f"It is adjusted for {quote(reason)}, and is {bare} without that. {cure}"
        return refusal or f"It is worked out from the party file. Change what it comes from, or write `{ADJUSTED}`."

    @cached_property
    def _unadjusted(self) -> dict[str, dict[tuple[Any, ...], Spot]]:
        """For each reason for an adjustment, the sheet without it."""
        place, found = self.entry.place, {}
        for reason in list(dict.fromkeys(one.reason for one in self.character.adjustments))[:_MOST_REASONS]:
            groups: Any = node if isinstance(node := self.entry[ADJUSTED], ListNode) else [node]
            rest = [mapping({key: one[key] for key in one if key != reason}, place) for one in groups]
            found[reason] = self._with(mapping(self.entry | {ADJUSTED: sequence(rest, place)}, place))
        return found

    def _node(self, value: object) -> Scalar:
        return scalar(str(value), self.entry.place)

    def _with(self, entry: MapNode) -> dict[tuple[Any, ...], Spot]:
        try:
            return dict(spots_of(self.composer.filled(self.party, build_alone(self.party, entry))))
        except UserError as error:
            place, message, _ = error.problems[0]
            if place and place.file != self.entry.place.file:  # a formula's own words would mean nothing to a GM
                message = f"The game cannot work with that, at {place}."
            self._refusal = self._refusal or message
            return {}

    def _single(self, typed: Typed) -> Change | None:
        here = self.labels.spots_for(typed)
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
        """The row of that name; failing that a thing like it or like the row in its text, or a thing from nothing."""

        def prints(item: Node, column: int = 0) -> bool:
            self._refusal, text = "", cells[column].text
            spots = self._with(with_item(self.party.plan, self.entry, choice, item))
            return times_in(spots, panel, column, text) > times_in(self.spots, panel, column, text)

        tables = self.tables_of(choice)
        known = list(dict.fromkeys(column for table in tables for column in table.kinds))
        owns = {column: body_of(self.sheet.panels[panel]).columns[column].name for column in cells if column}
        texts = [column for column, own in owns.items() if own == "text" or own not in known]
        starts = [(at, {"name": name.text, "like": cells[at].text}) for at in (*texts, 0)] + [(0, {"name": name.text})]
        like, start = next((one for one in starts if prints(self._thing(one[1]))), (0, {}))
        thing, left = dict(start), []
        for column, own in (one for one in owns.items() if one[0] != like):
            typed = cells[column]
            keys = [key for key in (own, *known) if start and key and key not in thing]
            found = next((key for key in keys if prints(self._thing(thing | {key: typed.text}), column)), None)
            why = ""
            if not found and own in keys and own in known:  # it may be good, and printed in other words
                prints(self._thing(thing | {own: typed.text}), column)
                found, why = None if self._refusal else own, self._refusal
                if why and _needs_a_number(tables, own) and self.party.game.conventions.read_number(typed.text) is None:
                    why = f"{quote(typed.text)} is not a number, which that column needs."
            if found:
                thing[found] = typed.text
            else:
                left.append((typed, why))
        is_a_row = thing == start and not like and prints(self._node(name.text))
        if not (is_a_row or thing):
            return None
        self.left += left
        return self._node(name.text) if is_a_row else self._thing(thing)

    def _thing(self, cells: dict[str, str]) -> MapNode:
        return mapping({Scalar(key): self._node(text) for key, text in cells.items()}, self.entry.place)

    def tables_of(self, choice: Choice) -> list[GameTable]:
        """Those that a list draws on."""
        outcome = self.character.outcomes.get(choice.name, {}).get(None)
        return tables_of(self.party.plan, (*outcome.value, *(outcome.basis or ()))) if outcome else []


def _needs_a_number(tables: list[GameTable], column: str) -> bool:
    return any(isinstance(row.get(column), int | float) for table in tables for row in table)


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
