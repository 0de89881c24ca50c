"""Compiles a formula to a Python function, allowing only a short list of kinds of syntax.

The author's text is never run. `ParsedExpression` writes new source from the few kinds of node that it knows, in which
every name and every `.column` is a look-up by string, so nothing of Python itself can be reached.
"""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from publisher import limits
from publisher.dice.expression import NOT_ROLLED_CURE, Dice
from publisher.dice.notation import parse_dice
from publisher.errors import Fault, quote
from publisher.formula import filters, format_value, functions, lists, values
from publisher.formula.context import FormulaContext
from publisher.formula.preprocess import as_python
from publisher.formula.values import Value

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
_COMMON_MISTAKES = (
    (r"(?<![=<>!])=(?!=)", "To compare, write ==."),
    (r"[\w)] x [\w(]", "To multiply, write *."),
    (r"(?<![\w.])(?!(?:and|or|not|if|else|in|x) )[\w.]+ +d\d", "For a count of dice, write it like (level)d8."),
    (r"^\s*\w+ +\w+\s*$", "A name has no spaces: join its words with _."),
)
_NEVER_LISTS = ("_tables", "_options")
_HELPERS: tuple[Callable[..., Value], ...] = (  # which the written source calls by name
    format_value.check_length,
    format_value.format_value,
    format_value.join_values,
    functions.add,
    functions.check_comparable,
    functions.counted_dice,
    functions.multiply,
    functions.remainder,
    lists.contains,
    lists.equal,
    lists.flatten,
    lists.get_attribute,
    lists.get_item,
    lists.loop_items,
    values.concatenate,
)
_GLOBALS: dict[str, object] = (
    {"__builtins__": {}}
    | {helper.__name__: helper for helper in _HELPERS}
    | {f"call_{name}": function for name, function in filters.FILTERS.items()}
    | {f"test_{name}": test for name, test in filters.TESTS.items()}
)


class TextComparison(NamedTuple):
    """A test of a named value against a literal text, such as `calling == 'thief'`, which `check` can verify."""

    reference: NamePath
    text: str
    may_name_a_column: bool  # as in `'bulk' in item`


class ParsedExpression:
    """One expression as Python `source` that reads from a variable `scope`, with facts about what it uses.

    `loop_variables` maps names that are not to be read from the scope to the Python variables that hold them.
    """

    def __init__(
        self, text: str, formula_context: FormulaContext, loop_variables: dict[str, str] | None = None
    ) -> None:
        self.text, self.conventions = text, formula_context.conventions
        self.references: set[NamePath] = set()
        self.columns: set[str] = set()  # those that it may read, of any row
        self.looks_up_cells = False  # as a `lookup` with two keys does, in a column that it does not name
        self.comparisons: list[TextComparison] = []
        self.compared: set[str] = set()  # the names whose values it tests for being, or holding, some text
        self.dice: dict[str, Dice] = {}  # its literal dice, by their notation
        self.compares_unrolled_dice = False  # as `max(d20, d20)` does, whose author means them to be rolled
        self._loop_sources: dict[str, NamePath] = {}  # what each of its own loop variables goes through
        self._node_count = 0
        if len(text) > limits.FORMULA_LENGTH:
            raise Fault(f"This formula is over {limits.FORMULA_LENGTH:,} characters long.", "Split it into steps.")
        try:
            tree = ast.parse(as_python(text, formula_context), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            cures = (cure for pattern, cure in _COMMON_MISTAKES if re.search(pattern, text))
            cure = next(cures, "Check its brackets, quotes and operators.")
            raise Fault(f"The formula {quote(text)} cannot be read.", cure) from None
        variables = {f"_{name}": variable for name, variable in (loop_variables or {}).items()}
        self.source = self._write(tree, variables, depth=0)
        self.path = self._name_path(tree, {})  # if all that it does is name something, such as `card.copies`

    def _too_deep(self) -> Fault:
        return Fault(f"The formula {quote(self.text)} is nested too deeply.", "Split it into steps.")

    def _write(self, node: ast.expr, loops: dict[str, str], depth: int) -> str:
        """Returns the source for a node. Authors' names start with an underscore here, as `as_python` leaves them."""
        self._node_count += 1
        if depth > 2 * limits.NESTING or self._node_count > limits.FORMULA_LENGTH:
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
            case ast.Call(ast.Attribute(count, "counted_dice"), [ast.Constant(str(die))]):
                parse_dice(f"({limits.DICE}){die}", self.conventions.die_letter)  # to find its mistakes on loading
                return f"counted_dice(scope, {write(count)}, {die!r})"
            case ast.Attribute(_, name) | ast.Call(ast.Attribute(_, name)) if name[0] != "_":
                return _write_filter_or_test(node, write)
            case ast.Name() | ast.Attribute():
                return self._write_look_up(node, loops, write)
            case ast.Subscript(container, key):
                if isinstance(key, ast.Constant):
                    self.columns.add(str(key.value))
                return f"get_item(scope, {write(container)}, {write(key)})"
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return _OPERATORS[type(operator)].format(write(left), write(right))
            case ast.UnaryOp(ast.USub(), operand) if inner_node := _with_minus_inside(operand):
                return write(inner_node)
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)].format(write(operand))
            case ast.BoolOp(joiner, operands):
                return f"({(' and ' if isinstance(joiner, ast.And) else ' or ').join(map(write, operands))})"
            case ast.Compare(left, tests, others):
                links = list(zip(tests, [left, *others], others, strict=False))  # `a < b < c` has two
                for link in links:
                    self._note_comparison(*link, loops)
                return f"({' and '.join(_write_comparison(*link, write) for link in links)})"
            case ast.IfExp(test, body, otherwise):
                return f"({write(body)} if {write(test)} else {write(otherwise)})"
            case ast.List(items):
                return f"flatten(scope, [{', '.join(map(write, items))}])"
            case ast.ListComp(item, [loop]) | ast.GeneratorExp(item, [loop]) if isinstance(loop.target, ast.Name):
                variable, iterable = f"item{self._node_count}", f"loop_items(scope, {write(loop.iter)})"
                self._loop_sources[variable] = self._name_path(loop.iter, loops)
                inner = loops | {loop.target.id: variable}
                conditions = "".join(f" if {write(test, inner)}" for test in loop.ifs)
                return f"flatten(scope, [{write(item, inner)} for {variable} in {iterable}{conditions}])"
            case ast.Call(ast.Name("dice"), [ast.Constant(str(notation))]):
                self.dice[notation] = parse_dice(notation, self.conventions.die_letter)
                return f"literal_dice[{notation!r}]"
            case ast.Call(ast.Name(name), arguments, []):
                filters.find_by_name("function", name[1:], functions.FUNCTIONS)
                self.looks_up_cells |= name == "_lookup" and len(arguments) > 2
                if name in ("_min", "_max") and len(arguments) > 1:
                    self.compares_unrolled_dice |= _look_like_rolls(arguments)
                return f"call{name}({', '.join(['scope', *map(write, arguments)])})"
        raise Fault(
            f"The formula {quote(self.text)} uses something that formulas do not have.",
            "They have numbers, dice, 'text', [lists], + - * / // %, comparisons, and, or, not, if/else and functions.",
        )

    def _write_look_up(self, node: ast.expr, loops: dict[str, str], write: Callable[[ast.expr], str]) -> str:
        start, columns = _split_attributes(node)
        self.columns.update(columns)
        if len(columns) > limits.NESTING:
            raise self._too_deep()
        if not isinstance(start, ast.Name):
            source = write(start)
        elif start.id in loops:
            source = loops[start.id]
        else:
            self.references.add((start.id[1:], *columns))
            source = f"scope[{start.id[1:]!r}]"
        # Only a list needs `get_attribute`, and since lists are flat, a loop's item is never one.
        if columns and isinstance(start, ast.Name) and (start.id in loops or start.id in _NEVER_LISTS):
            source += f"[{columns.pop(0)!r}]"
        for column in columns:
            source = f"get_attribute(scope, {source}, {column!r})"
        return source

    def _name_path(self, node: ast.expr, loops: dict[str, str]) -> NamePath:
        """Returns the path that a node names, or an empty one if the node does more than name something."""
        start, columns = _split_attributes(node)
        if not isinstance(start, ast.Name):
            return ()
        head = self._loop_sources.get(loops[start.id], ()) if start.id in loops else (start.id[1:],)
        return (*head, *columns) if head else ()

    def _note_comparison(self, test: ast.cmpop, left: ast.expr, right: ast.expr, loops: dict[str, str]) -> None:
        """Records what a comparison tests against text, and refuses one of literal dice with a number."""
        for side, other in ((left, right), (right, left)):
            if _has_literal_dice(side) and _is_number(other):
                raise Fault(f"In {quote(self.text)}: dice are compared with a number.", NOT_ROLLED_CURE)
            if isinstance(test, ast.Eq | ast.NotEq | ast.In | ast.NotIn) and (path := self._name_path(side, loops)):
                if path[1:] in ((), ("id",), ("name",)) and _may_be_text(other):
                    self.compared.add(path[0])
                is_container = side is right and isinstance(test, ast.In | ast.NotIn)
                for text in other.elts if isinstance(other, ast.List) else [other]:
                    if isinstance(text, ast.Constant) and isinstance(text.value, str):
                        self.comparisons.append(
                            TextComparison(path, self.conventions.typeset(text.value), is_container)
                        )


def _write_comparison(test: ast.cmpop, left: ast.expr, right: ast.expr, write: Callable[[ast.expr], str]) -> str:
    sides = [write(left), write(right)]
    if isinstance(test, ast.Eq | ast.NotEq) and (_is_number(left) or _is_number(right)):
        sides = [f"check_comparable({side})" for side in sides]
    return _OPERATORS[type(test)].format(*sides)


def _write_filter_or_test(node: ast.expr, write: Callable[[ast.expr], str]) -> str:
    call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
    assert isinstance(call.func, ast.Attribute)
    kind, _, name = call.func.attr.partition("_")
    arguments = [write(argument) for argument in (call.func.value, *call.args)]
    arguments += [f"**{{{(keyword.arg or '')[1:]!r}: {write(keyword.value)}}}" for keyword in call.keywords]
    if kind == "filter":
        filters.find_by_name("filter", name, filters.FILTERS)
        return f"call_{name}(scope, {', '.join(arguments)})"
    filters.find_by_name("test", name, filters.TESTS)
    return f"({'not ' if kind == 'untest' else ''}test_{name}({', '.join(arguments)}))"


def _with_minus_inside(node: ast.expr) -> ast.expr | None:
    """Returns a filter with its input negated, so that `-2 | signed` is given −2. Any other node gives None."""
    method = node.func if isinstance(node, ast.Call) else node
    if not isinstance(method, ast.Attribute) or method.attr.startswith(("_", "counted_dice")):
        return None
    negated = ast.Attribute(ast.UnaryOp(ast.USub(), method.value), method.attr)
    return ast.Call(negated, node.args, node.keywords) if isinstance(node, ast.Call) else negated


def _split_attributes(node: ast.expr) -> tuple[ast.expr, list[str]]:
    """Splits `a.b.c` into the node `a` and the names of the columns after it."""
    columns: list[str] = []
    while isinstance(node, ast.Attribute) and node.attr[0] == "_":
        columns.insert(0, node.attr[1:])
        node = node.value
    return node, columns


def _may_be_text(node: ast.expr) -> bool:
    """Tells whether one side of a test could be text from a table. `row` cannot: it is a candidate for a pick."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and bool(node.value)
    return not (isinstance(node, ast.Name) and node.id[1:] in ("row", *CONSTANTS))


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and not isinstance(node.value, str)


def _look_like_rolls(arguments: list[ast.expr]) -> bool:
    """Tells whether the arguments of `min` or `max` are literal dice and constants, or one thing repeated."""
    not_constant = [argument for argument in arguments if not isinstance(argument, ast.Constant)]
    are_all_alike = len(set(map(ast.dump, arguments))) == 1
    return bool(not_constant) and (are_all_alike or all(map(_has_literal_dice, not_constant)))


def _has_literal_dice(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return _has_literal_dice(node.left) or _has_literal_dice(node.right)
    match node:
        case ast.Call(ast.Name("dice") | ast.Attribute(_, "counted_dice")):
            return True
    return False


def compile_source(source: str, expressions: list[ParsedExpression]) -> Callable[..., Value]:
    """Returns the function for the source of a lambda, which must be built only from the sources of `expressions`."""
    literal_dice = {notation: dice for expression in expressions for notation, dice in expression.dice.items()}
    function: Callable[..., Value] = eval(source, _GLOBALS | {"literal_dice": literal_dice})
    return function
