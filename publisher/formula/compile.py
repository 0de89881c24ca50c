"""A formula's text as Python source, checked node by node.

The author's text is never compiled. `Rewriting` writes new source from the few node kinds that it knows, in which
every name and every `.column` is a look-up by string, so nothing of Python itself can be reached.
"""

import ast
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from publisher import limits
from publisher.dice.expression import NOT_ROLLED_CURE, Dice
from publisher.dice.notation import parse_dice
from publisher.errors import Fault, quote
from publisher.formula import filters, format_value, functions, lists, values
from publisher.formula.context import FormulaContext
from publisher.formula.preprocess import as_python

NamePath = tuple[str, ...]  # a name and the columns after it: `tables.colours.red`

CONSTANTS = {"yes": True, "true": True, "no": False, "false": False, "none": None, "nothing": None}
_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add(scope, {}, {})",
    ast.Sub: "({} - {})",
    ast.Mult: "multiply({}, {})",
    ast.MatMult: "join_values(scope, ({}, {}), '')",
    ast.Div: "({} / {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "remainder({}, {})",
    ast.Eq: "equal({}, {})",
    ast.NotEq: "(not equal({}, {}))",
    ast.Lt: "({} < {})",
    ast.LtE: "({} <= {})",
    ast.Gt: "({} > {})",
    ast.GtE: "({} >= {})",
    ast.In: "contains(scope, {}, {})",
    ast.NotIn: "(not contains(scope, {}, {}))",
    ast.Not: "(not {})",
    ast.USub: "(-{})",
    ast.UAdd: "(+{})",
}
_SLIPS = (
    (r"(?<![=<>!])=(?!=)", "To compare, write ==."),
    (r"[\w)] x [\w(]", "To multiply, write *."),
    (r"^\s*\w+ +\w+\s*$", "A name has no spaces: join its words with _."),
)
_NEVER_LISTS = ("_tables", "_options")
_HELPERS: tuple[Callable[..., Any], ...] = (
    *(
        functions.add,
        functions.multiply,
        functions.remainder,
        functions.as_number,
        format_value.check_length,
        format_value.format_value,
    ),
    *(format_value.join_values, values.concatenate),
    *(lists.contains, lists.equal, lists.flatten, lists.get_item, lists.get_attribute, lists.loop_items),
)
_GLOBALS: dict[str, Any] = (
    {"__builtins__": {}}
    | {helper.__name__: helper for helper in _HELPERS}
    | {f"call_{name}": function for name, function in filters.FILTERS.items()}
    | {f"test_{name}": test for name, test in filters.TESTS.items()}
)


class TextComparison(NamedTuple):
    """A test of some value against a text that is written out, such as `calling == 'thief'`."""

    reference: NamePath
    text: str
    may_name_a_column: bool  # as in `'bulk' in item`


class ParsedExpression:
    """One formula as source over a `scope`. A name in `loops` is read from the variable given for it instead."""

    def __init__(self, text: str, formula_context: FormulaContext, loops: dict[str, str] | None = None) -> None:
        self.text, self.conventions, self._gone = text, formula_context.conventions, formula_context.gone
        self.gone: set[str] = set()  # the withdrawn names that it says
        self.references: set[NamePath] = set()
        self.comparisons: list[TextComparison] = []
        self.compared: set[str] = set()  # the names whose values it tests for being, or holding, some words
        self.dice: dict[str, Dice] = {}
        self.unrolled = False  # whether it ranks written dice as though they had been rolled
        self._aliases: dict[str, NamePath] = {}  # what each of its own loops goes through
        self._size = 0
        if len(text) > limits.FORMULA_LENGTH:
            raise Fault(f"This formula is over {limits.FORMULA_LENGTH:,} characters long.", "Split it into steps.")
        try:
            tree = ast.parse(as_python(text, formula_context), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            cures = (cure for slip, cure in _SLIPS if re.search(slip, text))
            cure = next(cures, "Check its brackets, quotes and operators.")
            raise Fault(f"The formula {quote(text)} cannot be read.", cure) from None
        self.source = self._write(tree, {f"_{name}": local for name, local in (loops or {}).items()}, 0)

    def _too_deep(self) -> Fault:
        return Fault(f"The formula {quote(self.text)} is nested too deeply.", "Split it into steps.")

    def _write(self, node: ast.expr, loops: dict[str, str], depth: int) -> str:
        self._size += 1
        if depth > 2 * limits.NESTING or self._size > limits.FORMULA_LENGTH:
            raise self._too_deep()

        def write(child: ast.expr, within: dict[str, str] = loops) -> str:
            return self._write(child, within, depth + 1)

        match node:
            case ast.Constant(str(value)):
                return repr(self.conventions.typeset(value))
            case ast.Constant(int(number) | float(number)) if abs(number) <= limits.NUMBER:
                return repr(number)
            case ast.Name(name) if name not in loops and name[1:].lower() in CONSTANTS:
                return repr(CONSTANTS[name[1:].lower()])
            case ast.Attribute(_, name) | ast.Call(ast.Attribute(_, name)) if name[0] != "_":
                return _filtering(node, write)
            case ast.Name() | ast.Attribute():
                return self._look_up(node, loops, write)
            case ast.Subscript(container, key):
                return f"get_item(scope, {write(container)}, {write(key)})"
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return _OPERATORS[type(operator)].format(write(left), write(right))
            case ast.UnaryOp(ast.USub(), operand) if inner_node := _negated_first(operand):
                return write(inner_node)
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)].format(write(operand))
            case ast.BoolOp(joiner, operands):
                return f"({(' and ' if isinstance(joiner, ast.And) else ' or ').join(map(write, operands))})"
            case ast.Compare(left, tests, others):
                pairs = list(zip(tests, [left, *others], others, strict=False))
                for test, a, b in pairs:
                    self._note_comparison(test, a, b, loops)
                return f"({' and '.join(_comparing(test, a, b, write) for test, a, b in pairs)})"
            case ast.IfExp(test, body, otherwise):
                return f"({write(body)} if {write(test)} else {write(otherwise)})"
            case ast.List(items):
                return f"flatten(scope, [{', '.join(map(write, items))}])"
            case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]) if isinstance(loop.target, ast.Name):
                local, source = f"item{self._size}", write(loop.iter)
                self._aliases[local] = self._reference(loop.iter, loops)
                inner = loops | {loop.target.id: local}
                conditions = "".join(f" if {write(test, inner)}" for test in loop.ifs)
                return f"flatten(scope, [{write(item, inner)} for {local} in loop_items(scope, {source}){conditions}])"
            case ast.Call(ast.Name("dice"), [ast.Constant(str(notation))]):
                self.dice[notation] = parse_dice(notation, self.conventions.die_letter)
                return f"written_dice[{notation!r}]"
            case ast.Call(ast.Name(name), arguments, []):
                filters.known("function", name[1:], functions.FUNCTIONS)
                if name in ("_min", "_max") and len(arguments) > 1:
                    alike = len(set(map(ast.dump, arguments))) == 1
                    unknown = [one for one in arguments if not isinstance(one, ast.Constant)]
                    self.unrolled |= bool(unknown) and (alike or all(map(_is_written_dice, unknown)))
                return f"call{name}({', '.join(['scope', *map(write, arguments)])})"
        raise Fault(
            f"The formula {quote(self.text)} uses something that formulas do not have.",
            "They have numbers, dice, 'text', [lists], + - * / // %, comparisons, and, or, not, if/else and functions.",
        )

    def _look_up(self, node: ast.expr, loops: dict[str, str], write: Callable[[ast.expr], str]) -> str:
        start, columns = _unchained(node)
        if len(columns) > limits.NESTING:
            raise self._too_deep()
        if not isinstance(start, ast.Name):
            source = write(start)
        elif start.id in loops:
            source = loops[start.id]
        elif self._gone and (gone := self._gone & {start.id[1:], ".".join([start.id[1:], *columns[:1]])}):
            self.gone |= gone
            return "None"
        else:
            self.references.add((start.id[1:], *columns))
            source = f"scope[{start.id[1:]!r}]"
        # Only a list needs `part`, and since lists are flat, a loop's item is never one.
        if columns and isinstance(start, ast.Name) and (start.id in loops or start.id in _NEVER_LISTS):
            source += f"[{columns.pop(0)!r}]"
        for column in columns:
            source = f"get_attribute(scope, {source}, {column!r})"
        return source

    def _reference(self, node: ast.expr, loops: dict[str, str]) -> NamePath:
        """Empty unless the node does no more than name something."""
        start, columns = _unchained(node)
        if not isinstance(start, ast.Name):
            return ()
        head = self._aliases.get(loops[start.id], ()) if start.id in loops else (start.id[1:],)
        return (*head, *columns) if head else ()

    def _note_comparison(self, test: ast.cmpop, left: ast.expr, right: ast.expr, loops: dict[str, str]) -> None:
        for one, other in ((left, right), (right, left)):
            if _is_written_dice(one) and isinstance(other, ast.Constant) and not isinstance(other.value, str):
                raise Fault(f"In {quote(self.text)}: dice are compared with a number.", NOT_ROLLED_CURE)
            if isinstance(test, ast.Eq | ast.NotEq | ast.In | ast.NotIn) and (reference := self._reference(one, loops)):
                if reference[1:] in ((), ("id",), ("name",)) and _may_be_words(other):
                    self.compared.add(reference[0])
                is_container = one is right and isinstance(test, ast.In | ast.NotIn)
                for text in other.elts if isinstance(other, ast.List) else [other]:
                    if isinstance(text, ast.Constant) and isinstance(text.value, str):
                        self.comparisons.append(
                            TextComparison(reference, self.conventions.typeset(text.value), is_container)
                        )


def _comparing(test: ast.cmpop, left: ast.expr, right: ast.expr, write: Callable[[ast.expr], str]) -> str:
    sides = [write(left), write(right)]
    has_number = any(isinstance(side, ast.Constant) and not isinstance(side.value, str) for side in (left, right))
    if has_number and isinstance(test, ast.Eq | ast.NotEq):
        sides = [f"as_number({side})" for side in sides]
    return _OPERATORS[type(test)].format(*sides)


def _filtering(node: ast.expr, write: Callable[[ast.expr], str]) -> str:
    call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
    assert isinstance(call.func, ast.Attribute)
    kind, _, name = call.func.attr.partition("_")
    arguments = [write(one) for one in (call.func.value, *call.args)]
    arguments += [f"**{{{(one.arg or '')[1:]!r}: {write(one.value)}}}" for one in call.keywords]
    if kind == "filter":
        filters.known("filter", name, filters.FILTERS)
        return f"call_{name}(scope, {', '.join(arguments)})"
    filters.known("test", name, filters.TESTS)
    return f"({'not ' if kind == 'untest' else ''}test_{name}({', '.join(arguments)}))"


def _negated_first(node: ast.expr) -> ast.expr | None:
    """In `-2 | signed`, the filter is given the minus too."""
    method = node.func if isinstance(node, ast.Call) else node
    if not isinstance(method, ast.Attribute) or method.attr[0] == "_":
        return None
    negated = ast.Attribute(ast.UnaryOp(ast.USub(), method.value), method.attr)
    return ast.Call(negated, node.args, node.keywords) if isinstance(node, ast.Call) else negated


def _unchained(node: ast.expr) -> tuple[ast.expr, list[str]]:
    columns: list[str] = []
    while isinstance(node, ast.Attribute) and node.attr[0] == "_":
        columns.insert(0, node.attr[1:])
        node = node.value
    return node, columns


def _may_be_words(node: ast.expr) -> bool:
    """Says whether this side of a test could be some table's words. `row` is only a candidate for another pick."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and bool(node.value)
    return not (isinstance(node, ast.Name) and node.id[1:] in ("row", *CONSTANTS))


def _is_written_dice(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_written_dice(node.left) or _is_written_dice(node.right)
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "dice"


def compile_source(source: str, expressions: list[ParsedExpression]) -> Any:
    """Only for source that these wrote."""
    dice = {notation: one for rewriting in expressions for notation, one in rewriting.dice.items()}
    return eval(source, _GLOBALS | {"written_dice": dice})
