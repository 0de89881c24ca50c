"""Reads one row of an inventory on a filled PDF: an item that was added, erased, renamed or typed over."""

from collections.abc import Iterator, Mapping, Sequence

from publisher.document.sheet_fields import ItemRow
from publisher.engine.custom_items import CustomRow, find_row
from publisher.errors import UserError, nearest, quote
from publisher.formula.item_finder import name_of
from publisher.formula.values import Row
from publisher.game.yaml.nodes import Node, as_node, scalar
from publisher.ids import comparable_name, slug
from publisher.party.entries import Choice, described_columns, list_items, list_tables, with_items
from publisher.party.form_edits import FormEdits, ItemEdit, MergeWarning, TypedField
from publisher.party.printed_character import PrintedCharacter

_LIKENESS = 0.8  # of a typed name to a row's, for the one to be taken for a misspelling of the other


class ItemReader:
    """Adds to `edits` what the changed fields of one row ask for."""

    def __init__(
        self, printed: PrintedCharacter, row: ItemRow, choices: Mapping[Choice, int | str], edits: FormEdits
    ) -> None:
        self._printed, self._row, self._choices, self._edits = printed, row, choices, edits
        self._plan, self._place = printed.party.plan, printed.entry.place
        self._tables = list_tables(self._plan, printed.character, row.choice)
        self._rows_with_rules = [row for table in self._tables if not table.is_plain for row in table]

    def read(self, name: TypedField, cells: list[TypedField]) -> Sequence[TypedField]:
        """Returns the fields that make no change to the list itself, each of which may yet show a single choice."""
        if self._row.position is not None:
            item = self._printed.character.names[self._row.choice][self._row.position]
            return self._read_changed_row(item, name, cells)
        filled_cells = [typed for typed in cells if typed.text]
        if not name.text:
            return filled_cells
        self._take_new_item(name, filled_cells)
        return ()

    def _read_changed_row(self, item: object, name: TypedField, cells: list[TypedField]) -> Sequence[TypedField]:
        suggested = list(self._rows_suggested_by(name.text))
        is_typed_over = name.field.row == self._row  # and not typed where another item has moved from
        if name.text and is_typed_over and self._is_a_new_name(item, name, cells, suggested):
            return self._rename(item, name, cells, is_doubtful=not suggested)
        if any(edit.row[:2] == self._row[:2] and edit.sources[0].text == name.text for edit in self._edits.items):
            return cells  # the same was typed in another table that shows this item
        if self._row.is_filtered:
            reason = f"An item is replaced or erased only where all of `{self._row.choice}` is listed."
            for typed in (name, *cells):
                self._edits.leave(typed, reason)
        elif name.text:
            self._take_new_item(name, [typed for typed in cells if typed.text], next(iter(suggested), None))
        else:
            self._edits.items.append(ItemEdit(self._row, None, [name]))
            return [typed for typed in cells if typed.text]
        return ()

    def _is_a_new_name(self, item: object, name: TypedField, cells: list[TypedField], suggested: list[Row]) -> bool:
        """Says whether a row that was typed over still holds the same item, and not another in its place."""
        if not (isinstance(item, Row) and self._rows_with_rules):
            return False
        like = self._like_cell(cells)
        if named_row := self._row_named(like.text if like else name.text):
            return bool(item == named_row["id"])
        if _has_words(name.text, self._row.name) or any(item == row["id"] for row in suggested):
            return True
        has_a_name_of_its_own = isinstance(item, CustomRow) or self._has_description(name)
        return has_a_name_of_its_own and not (suggested or cells)

    def _has_description(self, name: TypedField) -> bool:
        """Says whether the name that was printed is a choice, like the `Ruby` that describes a gem."""
        shown = (Choice(value.step, *value.parts) for value in name.field.shows if len(value.parts) <= 1)
        return any(self._choices.get(choice) == name.field.printed for choice in shown)

    def _rename(self, item: object, name: TypedField, cells: list[TypedField], is_doubtful: bool) -> list[TypedField]:
        assert isinstance(item, Row)
        cells = [typed for typed in cells if typed is not self._like_cell(cells)]
        if is_doubtful and not _has_words(name.text, self._row.name):
            message = f"{quote(name.text)} is taken as a new name for {quote(self._row.name)}, whose rules it keeps."
            self._edits.doubts[name] = MergeWarning(message, "If it is another thing, change it in the party file.")
        if self._has_description(name):
            return [name, *cells]
        if isinstance(item, CustomRow):
            renamed = {key: name.text if slug(key) == "name" else value for key, value in item.node.items()}
        else:
            renamed = {"name": name.text, "like": item["id"]}
        self._edits.items.append(ItemEdit(self._row, as_node(renamed, self._place), [name]))
        return cells

    def _take_new_item(self, name: TypedField, cells: list[TypedField], suggested: Row | None = None) -> None:
        """Takes the row of the game's that is named, or a custom item like a row, or else one with no rules."""
        like, named_row = self._like_cell(cells), self._row_named(name.text)
        columns: dict[str, Node | str] = {"name": name.text}
        if like or named_row:
            columns["like"] = (like or name).text
        taken = [name, like] if like else [name]
        for typed in (typed for typed in cells if typed is not like):
            column = typed.field.column
            if not column or column in columns:
                self._edits.leave(typed)
            elif mistake := self._mistake_in(as_node(columns | {column: typed.text}, self._place)):
                is_not_a_number = self._plan.game.conventions.read_number(typed.text) is None
                if is_not_a_number and self._holds_numbers(column):
                    mistake = f"{quote(typed.text)} is not a number, which that column needs."
                self._edits.leave(typed, mistake)
            else:
                columns[column] = typed.text
                taken.append(typed)
        # The bare name of a row would be given a description, and no longer print as it was typed.
        is_described = named_row and any(named_row.get(key) for key in described_columns(self._plan, self._row.choice))
        is_bare = len(taken) == 1 and (not self._rows_with_rules or (named_row and not is_described))
        item = as_node(name.text if is_bare else columns, self._place)
        if not (like or named_row) and (near := self._nearest_row(columns) or suggested):
            message = f"{quote(name.text)} is a thing of their own, without the rules of {quote(name_of(near))}."
            cure = f"If it is one, add `like: {near['id']}` to it in the party file."
            self._edits.doubts[name] = MergeWarning(message, cure)
        self._edits.items.append(ItemEdit(self._row, item, taken))

    def _like_cell(self, cells: list[TypedField]) -> TypedField | None:
        """Returns the line of text that is just the name of one of the game's rows, if there is one."""
        known_columns = {column for table in self._tables for column in table.kinds} - {"text"}
        texts = (typed for typed in cells if typed.field.column not in known_columns)
        return next((typed for typed in texts if self._row_named(typed.text)), None)

    def _row_named(self, text: str) -> Row | None:
        try:
            return find_row(self._plan, scalar(text, self._place), self._tables) if text else None
        except UserError:  # it could be several
            return None

    def _rows_suggested_by(self, name: str) -> Iterator[Row]:
        """Yields the rows that go by this name, or else by one that has its words or is a part of it."""
        names = list(self._row_names()) if name else []
        matching = [row for known, row in names if comparable_name(known) == comparable_name(name)]
        matching = matching or [row for known, row in names if _has_words(known, name) or _has_words(name, known)]
        yield from matching or filter(None, [self._nearest_row({"name": name})])

    def _nearest_row(self, columns: Mapping[str, Node | str]) -> Row | None:
        names = dict(self._row_names())
        texts = [str(columns[key]).partition(",")[0] for key in ("name", "text") if key in columns]
        return next((names[near] for text in texts if (near := nearest(text, names, _LIKENESS))), None)

    def _row_names(self) -> Iterator[tuple[str, Row]]:
        """Yields each text in a row's lists, which may be its descriptions, and then each row's name."""
        for row in self._rows_with_rules:
            lists = (cell for cell in row.values() if isinstance(cell, tuple))
            yield from ((text, row) for texts in lists for text in texts if isinstance(text, str))
        yield from ((name_of(row), row) for row in self._rows_with_rules)

    def _holds_numbers(self, column: str) -> bool:
        return any(isinstance(row.get(column), int | float) for table in self._tables for row in table)

    def _mistake_in(self, item: Node) -> str:
        """Returns why the game would refuse this item in place of the one that the row held, or nothing."""
        items = list_items(self._plan, self._printed.character, self._printed.entry, self._row.choice)
        others = [other for position, other in enumerate(items) if position != self._row.position]
        return self._printed.mistake_in(with_items(self._plan, self._printed.entry, self._row.choice, [*others, item]))


def _has_words(text: str, words: str) -> bool:
    return f"_{comparable_name(words)}_" in f"_{comparable_name(text)}_"
