"""Makes a formula, as authors type it, into something that Python's parser can read."""

import re

from publisher import sanitize
from publisher.dice.notation import AFTER_DIE_LETTER, dice_or_none
from publisher.formula.context import FormulaContext

KEYWORDS = frozenset(["and", "or", "not", "if", "else", "in", "for"])
_TEXT = r"""(?P<text>'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”)"""
_TOKEN = (  # with a game's die letters still to be put in
    rf"{_TEXT}|(?:(?<![\w.])|(?<=[\d)]x))(?P<dice>\d{{0,6}}[LETTERS]{AFTER_DIE_LETTER})(?!(?!x[\d(LETTERS])\w)"
    r"|(?P<times>(?<=[\d)%!]) ?x ?(?=[\d(]|[LETTERS]\d))"
    r"|\|\s*(?P<filter>\w+)|(?<=\s)is\s+(?P<test>(?:not\s+)?(?:(?:eq|equalto|ne|[lg][te])\b|\w+))"
    r"|(?P<name>\.?[^\W\d]\w*)|(?P<number>\d+\.?\d*)|(?P<sign>[−–×÷≤≥≠\s#\\~@])"
)
_SIGNS = {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "~": "@"}
_SIGNS |= dict.fromkeys("#\\@", "?")  # these mean something to Python, and must not parse
_COMPARISONS = {"eq": "==", "equalto": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_ONLY_DICE_HAVE = re.compile(r"(?i)\b(?:drop|keep|round(?:ed)?) |\d,\d{3}|\du\b|- ?[lh]\s*$")  # and no other formula


def unhinted_but_for_texts(formula: str) -> str:
    if sanitize.unhinted(formula) == formula:
        return formula
    return re.sub(rf"""{_TEXT}|[^'"‘“]+""", lambda piece: piece["text"] or sanitize.unhinted(piece[0]), formula)


def as_python(formula: str, formula_context: FormulaContext) -> str:
    formula, letter = unhinted_but_for_texts(formula), formula_context.conventions.die_letter
    if (
        _ONLY_DICE_HAVE.search(formula)
        and dice_or_none(formula.strip(), letter)
        and not formula_context.names & {*"LHlh"}
    ):
        return f"dice({formula.strip()!r})"
    if letter != "d":
        formula_context = formula_context.with_names(*re.findall(r"\bfor\s+(\w+)", formula))
    tokens = _TOKEN.replace("LETTERS", f"dD{letter.lower()}{letter.upper()}")
    python = re.sub(tokens, lambda token: _respell(token, formula_context.names), formula).strip()
    return f"{python} else _none" if re.fullmatch(r"(?:'[^']*'|[^'\[(])* if (?!.* else ).*", python) else python


def _respell(token: re.Match[str], names: frozenset[str]) -> str:
    """Makes what authors type parse as Python. Names get a prefix so that `class` and `row.for` can be used."""
    if token["text"]:
        return repr(token[0][1:-1])
    if token["dice"]:
        is_name = not re.fullmatch(r"[dD][\d%]\S*", token[0]) and token[0].rstrip("%") in names
        return f"_{token[0]}" if is_name else f"dice({token[0]!r})"
    if token["filter"]:  # as a method, it binds as tightly as Jinja's do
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
