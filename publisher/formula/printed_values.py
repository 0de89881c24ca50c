"""Reads from a formula's syntax which named values it prints as they are, and which lists it goes through.

`commas(coins) if coins else ''` prints `coins`. `coins + 1` prints no named value, since it works out a new one.
"""

import ast
from typing import NamedTuple

from publisher.formula.expression import Formula

# These give back their first argument, only spelt differently.
_FORMATTERS = frozenset(("commas", "signed", "join", "lower", "upper", "capital", "capitalize", "title", "default"))
_BOUNDS = frozenset(("min", "max", "clamp"))
_ORDERINGS = frozenset(("ranked", "sort", "reverse", "list"))
_SELECTIONS = frozenset(("unique", "select", "reject", "selectattr", "rejectattr"))


class KeyName(NamedTuple):
    """A key that is given by a name and perhaps its columns, like the `stat` of `stats[stat]`."""

    path: tuple[str, ...]


class PrintedValue(NamedTuple):
    """A name, and the columns or keys that lead from it to the value that is printed."""

    name: str
    parts: tuple[str | KeyName, ...] = ()
    is_conditional: bool = False  # some other value may be printed in its place


class ListedName(NamedTuple):
    """The name of a list whose items a formula gives."""

    name: str
    is_filtered: bool = False  # some of its items may be left out


def printed_values(formula: Formula) -> list[PrintedValue]:
    return [value for tree in formula.syntax_trees for value in _printed(tree)]


def listed_names(formula: Formula) -> list[ListedName]:
    return [name for tree in formula.syntax_trees for name in _listed(tree)]


def _printed(node: ast.expr) -> list[PrintedValue]:
    if value := _named_value(node):
        return [value]
    function, arguments = _as_call(node)
    if function in _FORMATTERS or function in _BOUNDS:
        passed_on = arguments if function in _BOUNDS else arguments[:1]
        return [value for argument in passed_on for value in _printed(argument)]
    match node:
        case ast.BinOp(left, ast.MatMult(), right):
            return _printed(left) + _printed(right)
        case ast.List(items):
            return [value for item in items for value in _printed(item)]
        case ast.IfExp(_, body, otherwise):
            return _printed_by_one_of([body, otherwise])
        case ast.BoolOp(ast.Or(), operands):
            return _printed_by_one_of(operands)
    return []


def _printed_by_one_of(branches: list[ast.expr]) -> list[PrintedValue]:
    """A constant, like the `''` of `coins or ''`, only says how to print the value of the other branch."""
    by_branch = [_printed(branch) for branch in branches if not _is_constant(branch)]
    values = list(dict.fromkeys(value for branch in by_branch for value in branch))
    return [value if all(value in branch for branch in by_branch) else _as_conditional(value) for value in values]


def _as_conditional(value: PrintedValue) -> PrintedValue:
    return value._replace(is_conditional=True)


def _is_constant(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id.lower() in ("_none", "_nothing"))


def _named_value(node: ast.expr) -> PrintedValue | None:
    """Returns what a node names, if it is only a name followed by columns and keys."""
    part: str | KeyName | None
    match node:
        case ast.Name(name) if not _is_constant(node):
            return PrintedValue(name[1:])
        case ast.Attribute(owner, column) if column.startswith("_"):
            part = column[1:]
        case ast.Subscript(owner, ast.Constant(str(key))):
            part = key
        case ast.Subscript(owner, key_node):
            part = _key_name(key_node)
        case _:
            return None
    value = _named_value(owner)
    return value._replace(parts=(*value.parts, part)) if value and part else None


def _key_name(node: ast.expr) -> KeyName | None:
    if (key := _named_value(node)) is None:
        return None
    columns = [part for part in key.parts if isinstance(part, str)]
    return KeyName((key.name, *columns)) if len(columns) == len(key.parts) else None


def _as_call(node: ast.expr) -> tuple[str, list[ast.expr]]:
    """Returns the name and arguments of `commas(xp)` or of `xp | commas`. The name is empty for any other node."""
    match node:
        case ast.Call(ast.Name(name), arguments):
            return name[1:], arguments
        case ast.Call(ast.Attribute(value, name), arguments) if name.startswith("filter_"):
            return name.removeprefix("filter_"), [value, *arguments]
        case ast.Attribute(value, name) if name.startswith("filter_"):
            return name.removeprefix("filter_"), [value]
    return "", []


def _listed(node: ast.expr) -> list[ListedName]:
    function, arguments = _as_call(node)
    if arguments and function in _ORDERINGS:
        return _listed(arguments[0])
    if arguments and function in _SELECTIONS:
        return _filtered(_listed(arguments[0]))
    match node:
        case ast.Name(name):
            return [ListedName(name[1:])]
        case ast.List(lists):
            return [name for inner in lists for name in _listed(inner)]
        case ast.BinOp(left, ast.Add(), right):
            return _listed(left) + _listed(right)
        case ast.ListComp(ast.Name(item), [ast.comprehension(ast.Name(target), source, tests)]) if item == target:
            return _filtered(_listed(source)) if tests else _listed(source)
    return []


def _filtered(names: list[ListedName]) -> list[ListedName]:
    return [ListedName(listed.name, is_filtered=True) for listed in names]
