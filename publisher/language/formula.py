"""Formulas: a small part of Python's expression syntax, checked node by node and compiled once.

The author's text is never compiled. `Rewriting` writes new source from the few node kinds that it knows, in which
every name and every `.column` is a look-up by string, so nothing of Python itself can be reached.
"""

import ast
import re
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from publisher import limits
from publisher.errors import Fault, Place, quote, suggest
from publisher.language import functions, markup
from publisher.language.dice import NOTATION, parse_dice
from publisher.language.values import Names, bounded, each, flatten, show
from publisher.language.work import job

Reference = tuple[str, ...]  # a name and the columns after it: `tables.colours.red`

CONSTANTS = {"yes": True, "true": True, "no": False, "false": False, "none": None, "nothing": None}
_KEYWORDS = {"and", "or", "not", "if", "else", "in", "for"}
_TOKEN = re.compile(
    rf"""(?P<text>'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”)|(?<![\w.])(?P<dice>{NOTATION})(?!\w)"""
    r"|(?P<name>[^\W\d]\w*)|(?P<number>\d+\.?\d*)|(?P<sign>[−–×÷≤≥≠\s#\\])"
)
_SIGNS = {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "#": "?", "\\": "?"}
_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add({}, {})",
    ast.Sub: "({} - {})",
    ast.Mult: "multiply({}, {})",
    ast.Div: "({} / {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "remainder({}, {})",
    ast.Eq: "({} == {})",
    ast.NotEq: "({} != {})",
    ast.Lt: "({} < {})",
    ast.LtE: "({} <= {})",
    ast.Gt: "({} > {})",
    ast.GtE: "({} >= {})",
    ast.In: "contains({}, {})",
    ast.NotIn: "(not contains({}, {}))",
    ast.Not: "(not {})",
    ast.USub: "(-{})",
    ast.UAdd: "(+{})",
}
_SLIPS = (
    (r"(?<![=<>!])=(?!=)", "To compare, write ==."),
    (r"[\d)] ?x ?[\d(]", "To multiply, write *."),
    (r"^\s*\w+ +\w+\s*$", "A name has no spaces: join its words with _."),
)
_HELPERS = (functions.add, functions.multiply, functions.remainder, functions.index, functions.contains)
_GLOBALS: dict[str, Any] = (
    {"__builtins__": {}}
    | {helper.__name__: helper for helper in (*_HELPERS, bounded, each, flatten, parse_dice, show)}
    | {f"call_{name}": function for name, function in functions.FUNCTIONS.items()}
)
MISUSE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)


def _respell(token: re.Match[str]) -> str:
    """Makes what authors type parse as Python. Names get a prefix so that `class` and `from` can be used."""
    if token["text"]:
        return repr(token[0][1:-1])
    if token["dice"]:
        parse_dice(token[0])
        return f"dice({token[0]!r})"
    if token["name"]:
        return token[0] if token[0] in _KEYWORDS else "_" + token[0]
    if token["number"]:
        return re.sub(r"^0+(?=\d)", "", token[0]) + " "
    return _SIGNS.get(token[0], " ")


class Rewriting:
    """One formula as Python source over a mapping called `names`, and the names that it reads."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.references: set[Reference] = set()
        self.size = 0
        if len(text) > limits.FORMULA_LENGTH:
            raise Fault(f"This formula is over {limits.FORMULA_LENGTH:,} characters long.", "Split it into steps.")
        try:
            tree = ast.parse(_TOKEN.sub(_respell, text).strip(), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            cures = (cure for slip, cure in _SLIPS if re.search(slip, text))
            cure = next(cures, "Check its brackets, quotes and operators.")
            raise Fault(f"The formula {quote(text)} cannot be read.", cure) from None
        self.source = self._write(tree, frozenset(), 0)

    def _write(self, node: ast.expr, loops: frozenset[str], depth: int) -> str:
        self.size += 1
        if depth > 2 * limits.NESTING or self.size > limits.FORMULA_LENGTH:
            raise Fault(f"The formula {quote(self.text)} is nested too deeply.", "Split it into steps.")

        def write(child: ast.expr, within: frozenset[str] = loops) -> str:
            return self._write(child, within, depth + 1)

        match node:
            case ast.Constant(str(value)):
                return repr(markup.typeset(value))
            case ast.Constant(int(number) | float(number)) if abs(number) <= limits.NUMBER:
                return repr(number)
            case ast.Name(name) if name in loops:
                return f"item{name}"
            case ast.Name(name) if name[1:].lower() in CONSTANTS:
                return repr(CONSTANTS[name[1:].lower()])
            case ast.Name() | ast.Attribute():
                columns: list[str] = []
                while isinstance(node, ast.Attribute):
                    columns.insert(0, node.attr[1:])
                    node = node.value
                if len(columns) > limits.NESTING:
                    raise Fault(f"The formula {quote(self.text)} is nested too deeply.", "Split it into steps.")
                if isinstance(node, ast.Name) and node.id not in loops:
                    self.references.add((node.id[1:], *columns))
                    start = f"names[{node.id[1:]!r}]"
                else:
                    start = write(node)
                return start + "".join(f"[{column!r}]" for column in columns)
            case ast.Subscript(container, key):
                return f"index({write(container)}, {write(key)})"
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return _OPERATORS[type(operator)].format(write(left), write(right))
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)].format(write(operand))
            case ast.BoolOp(joiner, values):
                return f"({(' and ' if isinstance(joiner, ast.And) else ' or ').join(map(write, values))})"
            case ast.Compare(left, tests, others):
                pairs = zip(tests, [left, *others], others, strict=False)
                return f"({' and '.join(_OPERATORS[type(test)].format(write(a), write(b)) for test, a, b in pairs)})"
            case ast.IfExp(test, body, otherwise):
                return f"({write(body)} if {write(test)} else {write(otherwise)})"
            case ast.List(items):
                return f"flatten([{', '.join(map(write, items))}])"
            case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]) if isinstance(loop.target, ast.Name):
                inner = loops | {loop.target.id}
                conditions = "".join(f" if {write(test, inner)}" for test in loop.ifs)
                return (
                    f"flatten([{write(item, inner)} for item{loop.target.id} in each({write(loop.iter)}){conditions}])"
                )
            case ast.Call(ast.Name("dice"), [ast.Constant(notation)]):
                return f"parse_dice({notation!r})"
            case ast.Call(ast.Name(name), arguments, []):
                if name[1:] not in functions.FUNCTIONS:
                    raise Fault(f"There is no function {quote(name[1:])}.", suggest(name[1:], functions.FUNCTIONS))
                return f"call{name}({', '.join(map(write, arguments))})"
        raise Fault(
            f"The formula {quote(self.text)} uses something that formulas do not have.",
            "They have numbers, dice, 'text', [lists], + - * / // %, comparisons, and, or, not, if/else and functions.",
        )


def compiled(source: str) -> Any:
    """Only for source that `Rewriting` wrote."""
    with warnings.catch_warnings(action="ignore"):
        return eval(source, _GLOBALS)


class Formula:
    """Call `evaluate` with the names in force. It is compiled on first use, and a mistake is reported at its line."""

    def __init__(self, text: str, place: Place | None = None) -> None:
        self._prepare(text, place, [Rewriting(text)])

    def _prepare(self, text: str, place: Place | None, rewritings: list[Rewriting]) -> None:
        self.text, self.place, self.rewritings = text, place, rewritings
        self.references = {reference for one in rewritings for reference in one.references}
        self.names = frozenset([reference[0] for reference in self.references])
        self._function: Callable[[Names], Any] | None = None
        self._over: Callable[[Names, str, Iterable[Any]], list[Any]] | None = None

    def source(self) -> str:
        return self.rewritings[0].source

    def evaluate(self, names: Names) -> Any:
        try:
            if self._function is None:
                self._function = compiled(f"lambda names: {self.source()}")
            return self._function(names)
        except (Fault, *MISUSE) as error:
            raise self._failure(error, names) from None

    def evaluate_for(self, names: Names, name: str, items: Iterable[Any]) -> list[Any]:
        """Once for each item, which goes by `name` meanwhile."""
        try:
            if self._over is None:
                self._over = compiled(f"lambda names, name, items: [{self.source()} for names[name] in items]")
            return self._over(names, name, items)
        except (Fault, *MISUSE) as error:
            raise self._failure(error, names) from None

    def _failure(self, error: Exception, names: Names) -> Exception:
        if isinstance(error, Fault):
            return self.refuse(error.message, error.cure)
        cure = "Guard it with if/else or max()." if isinstance(error, ZeroDivisionError) else ""
        return self.refuse(explain(error), f"{self._describe(names)} {cure}".strip())

    def refuse(self, message: str, cure: str = "") -> Exception:
        return Fault(f"In {quote(self.text)}: {message[:1].lower()}{message[1:]}", cure).at(self.place)

    def _describe(self, names: Names) -> str:
        job.begin(job.names, job.allowance)
        facts = [f"{name} is {_kind(names.get(name))}" for name in sorted(self.names - {"tables", "options"})]
        return f"Here {', '.join(facts)}." if facts else ""


def explain(error: Exception) -> str:
    if isinstance(error, ZeroDivisionError):
        return "It divides by zero."
    if isinstance(error, RecursionError):
        return "It ends up using itself."
    return "A value is missing or is the wrong kind for what is done with it."


def _kind(value: object) -> str:
    if value is None or value == ():
        return "empty"
    if isinstance(value, tuple | dict):
        return "a list" if isinstance(value, tuple) else "a row or a set of named values"
    return f"the text {quote(value)}" if isinstance(value, str) else quote(value)


class Loop:
    """`for_each: item in some.list`."""

    def __init__(self, text: str, place: Place | None = None) -> None:
        found = re.fullmatch(r"\s*([^\W\d]\w*)\s+in\s+(.+)", text, re.DOTALL)
        if not found:
            raise Fault(f"{quote(text)} does not say what to call each one.", f"Write it like: item in {text[:40]}")
        self.name, self.items = found[1], Formula(found[2], place)

    def each(self, names: Names) -> tuple[Any, ...]:
        try:
            return each(self.items.evaluate(names))
        except Fault as fault:
            raise self.items.refuse(fault.message, fault.cure) from None
