"""Turns a formula's value into text: for a page in the game's language, or as a plain label for keys and messages."""

from collections.abc import Iterable

from publisher import limits, sanitize
from publisher.dice.expression import Dice
from publisher.errors import Fault
from publisher.formula.scope import Scope
from publisher.formula.values import (
    FormattedFloat,
    FormattedInt,
    LazyText,
    RepeatedNumber,
    RepeatedText,
    RichString,
    Row,
    Value,
    concatenate,
)
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import plain

_SORT_WORK_PER_TEXT, _SORT_WORK_PER_LETTER = 50, 3


def format_value(scope: Scope, value: Value) -> str:
    """Returns a value as text for a page, in the game's language and with any styles that it has."""
    kind = type(value)
    if kind is str or isinstance(value, RichString):
        return value  # type: ignore[no-any-return]
    if kind is int:
        return str(value) if value >= 0 else f"−{-value}"
    if isinstance(value, Row):
        return format_value(scope, value["name"])
    if isinstance(value, LazyText):
        return value.render(scope)
    if isinstance(value, (tuple, dict)):
        scope.spend(len(value))
        return join_values(scope, value.values() if isinstance(value, dict) else value, ", ")
    return _format_in_language(value, scope.conventions)


def _format_in_language(value: Value, conventions: Conventions) -> str:
    if isinstance(value, bool):
        return conventions.words["yes" if value else "no"]
    if isinstance(value, (FormattedInt, FormattedFloat)):
        return _translate_flag(value.typed, conventions) if value.typed.isalpha() else value.typed.replace("-", "−")
    if isinstance(value, Dice):
        return value.printed(conventions.die_letter).replace("-", "−")
    return conventions.decimal(_format_neutral(value)) if isinstance(value, float) else _format_neutral(value)


def _translate_flag(typed: str, conventions: Conventions) -> str:
    """Translates a flag, which can be typed only in English, and keeps its capitals."""
    if (word := conventions.words.get(typed.lower(), typed.lower())) == typed.lower():
        return typed
    return conventions.upper(word) if typed.isupper() else conventions.capital(word) if typed.istitle() else word


def _format_neutral(value: Value) -> str:
    """Returns a single value as text that is the same in every language."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, (str, LazyText)):
        return str(value)
    if isinstance(value, (FormattedInt, FormattedFloat)):
        return value.neutral.replace("-", "−")
    if not isinstance(value, (int, float, Dice)):
        raise Fault("Only numbers, dice, text, rows and lists can be printed.", "A function needs its brackets.")
    text = f"{value:.4f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
    return text.replace("-", "−")


def label_of(value: Value) -> str:
    """Returns a value as plain text that is the same for every character and language.

    A row gives its id, a long list is cut short, and the formulas in a cell are left as they were typed.
    """
    if type(value) is str:
        return plain(value)
    if isinstance(value, Row):
        return str(value["id"])
    if isinstance(value, (tuple, dict)):
        return ", ".join([label_of(item)[:80] for item in list(value)[:20]])
    return plain(_format_neutral(value))


def key_of(item: Value) -> str:
    """Returns the key under which a `for_each` stores its result for this item."""
    return (
        item.key
        if isinstance(item, (Row, RepeatedText, RepeatedNumber))
        else sanitize.without_break_hints(label_of(item))
    )


def check_length(scope: Scope, text: str) -> str:
    """Returns a text after charging the work budget for it. Raises a fault if it is too long."""
    if len(text) > limits.TEXT_LENGTH:
        raise Fault(f"This makes a text of more than {limits.TEXT_LENGTH:,} characters.", "Split it up.")
    scope.spend(len(text) // 2)
    return text


def bounded_text(scope: Scope, value: Value) -> str:
    """Formats a value and checks its length, for a function that is about to make a new text from it."""
    return check_length(scope, format_value(scope, value))


def sort_key(scope: Scope, value: Value) -> Value:
    """Returns a key that sorts texts, and rows by their names, alphabetically. Any other value is its own key."""
    if not isinstance(value, (str, LazyText, Row)):
        return value
    text = format_value(scope, value)
    scope.spend(_SORT_WORK_PER_TEXT + _SORT_WORK_PER_LETTER * len(text))
    return scope.conventions.sort_key(text)


def join_values(scope: Scope, values: Iterable[Value], separator: str) -> str:
    """Formats values and joins those that are not empty."""
    texts, length = [], 0
    for value in values:
        if text := format_value(scope, value):
            texts.append(text)
            length += len(text) + len(separator)
            if length > limits.TEXT_LENGTH + len(separator):  # enough for the check below to refuse it
                break
    return check_length(scope, concatenate(*[piece for text in texts for piece in (separator, text)][1:]))
