"""Rewrites a formula as authors type it (`2d6 × 10`, `name | upper`) into text that Python's parser can read."""

import re

from publisher import sanitize
from publisher.dice.notation import AFTER_DIE_LETTER, dice_or_none
from publisher.formula.context import FormulaContext

KEYWORDS = frozenset(["and", "or", "not", "if", "else", "in", "for"])
_QUOTED_TEXT = r"""(?P<text>'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”)"""
_TOKEN = (  # LETTERS is replaced by the letters that mean a die in the game's language
    rf"{_QUOTED_TEXT}"
    rf"|(?<=\)) ?(?P<counted>[LETTERS]{AFTER_DIE_LETTER})(?!(?!x[\d(LETTERS])\w)"
    rf"|(?:(?<![\w.])|(?<=[\d)]x))(?P<dice>\d{{0,6}}[LETTERS]{AFTER_DIE_LETTER})(?!(?!x[\d(LETTERS])\w)"
    r"|(?P<times>(?<=[\d)%!]) ?x ?(?=[\d(]|[LETTERS]\d))"
    r"|\|\s*(?P<filter>\w+)"
    r"|(?<=\s)is\s+(?P<test>(?:not\s+)?(?:(?:eq|equalto|ne|[lg][te])\b|\w+))"
    r"|(?P<name>\.?[^\W\d]\w*)"
    r"|(?P<number>\d+\.?\d*)"
    r"|(?P<sign>[−–×÷≤≥≠\s#\\~@])"
)
# Python has no binary `~`, so the operator that joins texts borrows `@`.
_SIGNS = {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "~": "@"}
_SIGNS |= dict.fromkeys("#\\@", "?")  # these mean something to Python, and must not parse
_COMPARISONS = {"eq": "==", "equalto": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
# Spellings that dice have and no other formula does: `4d6 drop lowest`, `d6×1,000`, `d6/2u`, `4d6-L`.
_DICE_ONLY_SPELLING = re.compile(r"(?i)\b(?:drop|keep|round(?:ed)?) |\d,\d{3}|\du\b|- ?[lh]\s*$")
_IF_WITHOUT_ELSE = re.compile(r"(?:'[^']*'|[^'\[(])* if (?!.* else ).*")


def unhinted_outside_quotes(formula: str) -> str:
    """Removes soft hyphens and the like from a formula, except in its quoted texts, where they are meant to print."""
    if sanitize.without_break_hints(formula) == formula:
        return formula
    return re.sub(
        rf"""{_QUOTED_TEXT}|[^'"‘“]+""", lambda piece: piece["text"] or sanitize.without_break_hints(piece[0]), formula
    )


def as_python(formula: str, formula_context: FormulaContext) -> str:
    """Returns a formula in Python's syntax, for `ast.parse` alone: the result is never run.

    Each name gains a leading underscore, so that authors can use `class` and `row.for`. Dice become `dice('2d6')`,
    and `(level)d8` becomes `(_level).counted_dice('d8')`.
    Filters and tests become the methods `.filter_upper`, `.test_odd` and `.untest_odd`, which bind as Jinja's do.
    """
    formula, letter = unhinted_outside_quotes(formula), formula_context.conventions.die_letter
    if (
        _DICE_ONLY_SPELLING.search(formula)
        and dice_or_none(formula.strip(), letter)
        and formula_context.names.isdisjoint("LHlh")  # or else `4d6 - L` subtracts the game's own value
    ):
        return f"dice({formula.strip()!r})"
    if letter != "d":
        formula_context = formula_context.with_names(*re.findall(r"\bfor\s+(\w+)", formula))
    tokens = _TOKEN.replace("LETTERS", f"dD{letter.lower()}{letter.upper()}")
    python = re.sub(tokens, lambda token: _token_as_python(token, formula_context.names), formula).strip()
    return f"{python} else _none" if _IF_WITHOUT_ELSE.fullmatch(python) else python


def _token_as_python(token: re.Match[str], game_names: frozenset[str]) -> str:
    if token["text"]:
        return repr(token[0][1:-1])
    if token["counted"]:
        return f".counted_dice({token['counted']!r})"
    if token["dice"]:
        is_name = not re.fullmatch(r"[dD][\d%]\S*", token[0]) and token[0].rstrip("%") in game_names
        return f"_{token[0]}" if is_name else f"dice({token[0]!r})"
    if token["filter"]:
        return f" .filter_{token['filter']}"
    if token["test"]:
        *negation, test = token["test"].split()
        if sign := _COMPARISONS.get(test):
            return _OPPOSITES[sign] if negation else sign
        return f".{'untest' if negation else 'test'}_{test}"
    if token["name"]:
        dot, name = token[0].rpartition(".")[1:]
        return token[0] if token[0] in KEYWORDS else f"{dot}_{name}"
    if token["number"]:
        return re.sub(r"^0+(?=\d)", "", token[0]) + " "
    return "*" if token["times"] else _SIGNS.get(token[0], " ")
