"""Values as text."""

from collections.abc import Iterable
from typing import Any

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
    concatenate,
)
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import plain

_SORTING_A_TEXT, _SORTING_A_LETTER = 50, 3  # steps of work


def format_value(scope: Scope, value: Any) -> str:
    """Returns a value as text for a page, with any styles that it has."""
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
    return _in_language(value, scope.conventions)


def _in_language(value: Any, conventions: Conventions) -> str:
    if isinstance(value, bool):
        return conventions.words["yes" if value else "no"]
    if isinstance(value, (FormattedInt, FormattedFloat)):
        return _yes_or_no(value.typed, conventions) if value.typed.isalpha() else value.typed.replace("-", "−")
    if isinstance(value, Dice):
        return value.printed(conventions.die_letter).replace("-", "−")
    return conventions.decimal(_neutral(value)) if isinstance(value, float) else _neutral(value)


def _yes_or_no(typed: str, conventions: Conventions) -> str:
    """A flag can be typed only in English, so it is translated, keeping its capitals."""
    if (word := conventions.words.get(typed.lower(), typed.lower())) == typed.lower():
        return typed
    return conventions.upper(word) if typed.isupper() else conventions.capital(word) if typed.istitle() else word


def _neutral(value: Any) -> str:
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


def label_of(value: Any) -> str:
    """As plain text, the same for every character and language: a row gives its id, and no formula is filled in."""
    if type(value) is str:
        return plain(value)
    if isinstance(value, Row):
        return str(value["id"])
    if isinstance(value, (tuple, dict)):
        return ", ".join([label_of(item)[:80] for item in list(value)[:20]])
    return plain(_neutral(value))


def key_of(item: Any) -> str:
    """What a `for_each` files this item's value under."""
    return item.key if isinstance(item, (Row, RepeatedText, RepeatedNumber)) else sanitize.unhinted(label_of(item))


def check_length(scope: Scope, text: str) -> str:
    if len(text) > limits.TEXT_LENGTH:
        raise Fault(f"This makes a text of more than {limits.TEXT_LENGTH:,} characters.", "Split it up.")
    scope.spend(len(text) // 2)
    return text


def bounded_text(scope: Scope, value: Any) -> str:
    """For a function that is about to make a new text from it."""
    return check_length(scope, format_value(scope, value))


def sort_key(scope: Scope, value: Any) -> Any:
    """Texts go in the language's alphabetical order, and rows by their names. Anything else stands for itself."""
    if not isinstance(value, (str, LazyText, Row)):
        return value
    text = format_value(scope, value)
    scope.spend(_SORTING_A_TEXT + _SORTING_A_LETTER * len(text))
    return scope.conventions.sort_key(text)


def join_values(scope: Scope, values: Iterable[Any], between: str) -> str:
    texts, length = [], 0
    for value in values:
        if text := format_value(scope, value):
            texts.append(text)
            length += len(text) + len(between)
            if length > limits.TEXT_LENGTH + len(between):
                break
    return check_length(scope, concatenate(*[part for text in texts for part in (between, text)][1:]))
