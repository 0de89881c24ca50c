"""Finds, for each field that was changed in a filled PDF, the field of the composed sheet that it is."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import structs

from publisher.document.sheet_fields import SheetField
from publisher.media.pdf_page.filled_form import FilledField, FilledSheet


def look_up_fields(sheet: FilledSheet, fields: Sequence[SheetField]) -> Iterator[tuple[FilledField, SheetField | None]]:
    """Yields each changed text field with the sheet's field of the same label and printed text, or None if in doubt."""
    alike = defaultdict[tuple[str, str], list[SheetField]](list)
    for field in fields:
        is_packed = field.short_label and (field.short_label, field.printed) in sheet.text_fields
        if not field.is_tick:
            alike[field.short_label if is_packed else field.label, field.printed].append(field)
    ruled_lines = {field.label: field for field in fields if field.is_note}
    numbers = {key: sorted(numbers) for key, numbers in sheet.text_fields.items()}
    seen = set()  # a damaged file may have one field twice
    for filled in (filled for filled in sheet.changed if not filled.is_tick):
        key = filled.label, filled.printed
        if (key, filled.number) in seen:
            yield filled, None
        elif key in alike:
            yield filled, _nth(alike[key], bisect_left(numbers[key], filled.number), len(numbers[key]))
        else:
            yield filled, ruled_lines.get(filled.label)
        seen.add((key, filled.number))


def _nth(fields: list[SheetField], index: int, count: int) -> SheetField | None:
    """Returns which of a sheet's alike fields is at `index` among the `count` that the PDF has.

    The PDF may have any number of ruled lines or empty rows, so the fields after those are counted from the end.
    """
    if not any(field.most_copies for field in fields):
        if count == len(fields):
            return fields[index]
        return fields[0] if count < len(fields) and len(set(fields)) == 1 else None  # as when a page is missing
    before = list(takewhile(lambda field: not field.most_copies, fields))
    after = list(takewhile(lambda field: not field.most_copies, reversed(fields)))
    if index < len(before):
        return before[index]
    if (from_the_end := count - 1 - index) < len(after):
        return after[from_the_end]
    repeated = fields[len(before) : len(fields) - len(after)]
    if all(field.is_note for field in repeated):
        return repeated[0]
    row_index, column_index = divmod(index - len(before), len(repeated))  # columns with no names share a label
    field = repeated[column_index]
    if field.row is None or row_index >= field.most_copies or any(other.row != field.row for other in repeated):
        return None
    return structs.replace(field, row=field.row._replace(number=row_index + 1))
