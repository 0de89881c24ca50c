"""Turns a YAML value into a number, a flag, dice or styled text for formulas. Each still prints as it was typed."""

from typing import Any

from publisher import limits
from publisher.dice.notation import FormattedDice, dice_or_none
from publisher.errors import quote
from publisher.formula.functions import NUMERAL
from publisher.formula.inline_markdown import read_markdown
from publisher.formula.values import FormattedFlag, FormattedFloat, FormattedInt, NamedValues, ValueList, as_value
from publisher.game.parse_budget import charge_for_parsing
from publisher.game.tables.source_table import NumberScalar, StyledScalar
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar
from publisher.game.yaml.scalars import FLAGS, flag_of, items_of, number_of
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import replace
from publisher.richtext.tree import NoteMark
from publisher.sanitize import without_break_hints
from publisher.work_budget import WorkBudget


def typed_value(node: Node, work_budget: WorkBudget, conventions: Conventions, description: str = "This value") -> Any:
    """Returns a node as the kind of value that it looks like. `description` is what a message calls it."""
    if isinstance(node, ListNode):
        return ValueList(typed_value(item, work_budget, conventions) for item in items_of(node, description))
    if isinstance(node, MapNode):
        values = NamedValues()
        for key, value in node.items():
            values[str(without_break_hints(key))] = typed_value(value, work_budget, conventions, quote(key))
        return values
    if not node.quoted:
        if looks_like_number(node, conventions):
            return typed_number(node, conventions)
        if without_break_hints(node).lower() in FLAGS:
            return typed_flag(node)
        if node[:1] not in "+-−–" and dice_or_none(node, conventions.die_letter):
            return FormattedDice(node, conventions.die_letter)
    return styled_text(node, work_budget, conventions)


def styled_text(text: Scalar, work_budget: WorkBudget, conventions: Conventions) -> str:
    """Returns a text with its Markdown read."""
    if isinstance(text, StyledScalar):
        # A note belongs to the page of the book that the table is on.
        return as_value(replace(text.styled, lambda node: "" if isinstance(node, NoteMark) else None))
    charge_for_parsing(work_budget, text, text.place)
    return as_value(read_markdown(str(text), conventions))


def looks_like_number(text: str, conventions: Conventions) -> bool:
    """Tells whether a text is a number. Where commas group digits, `1,200` is not, unless its column says so."""
    if isinstance(text, NumberScalar) or NUMERAL.fullmatch(without_break_hints(text)):
        return True
    return conventions.thousands != "," and text[-1:].isdigit() and _read_number(text, conventions) is not None


def typed_number(text: str, conventions: Conventions) -> int | float:
    """Returns the number that a text spells. One that would print differently remembers how it was typed."""
    neutral = str(without_break_hints(text))
    number: float | None
    if isinstance(text, NumberScalar):
        number, neutral = text.number, str(text.number)
    elif not neutral.isdecimal() and (number := _read_number(text, conventions)) is not None:
        is_neutral = NUMERAL.fullmatch(neutral) and ("." in neutral) == isinstance(number, float)
        neutral = neutral if is_neutral else str(number)
    else:
        number = number_of(text, float if "." in text else int)
    if conventions.decimal(str(number)) == text == neutral:
        return number
    formatted = FormattedFloat(number) if isinstance(number, float) else FormattedInt(number)
    formatted.typed, formatted.neutral = str(text), neutral
    return formatted


def typed_flag(text: str) -> FormattedFlag:
    """Returns a yes or a no that remembers how it was typed."""
    flag = FormattedFlag(flag_of(text))
    flag.typed = flag.neutral = str(without_break_hints(text))
    return flag


def _read_number(text: str, conventions: Conventions) -> int | float | None:
    number = conventions.read_number(without_break_hints(text))
    return number if number is not None and abs(number) < limits.NUMBER else None
