"""Jinja for the book's prose, in a sandbox that sees only the game's values and has a limit on work."""

import re
import traceback
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.runtime import LoopContext
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from publisher import limits
from publisher.content.names import Known, NameCheck
from publisher.content.nodes import Scalar, scalar
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote, suggest
from publisher.language import functions, markdown
from publisher.language.formula import CONSTANTS, MISUSE, explain
from publisher.language.values import Items, Names, bounded, each, flatten, joined, show, whole
from publisher.language.work import job

_TAG = re.compile(r"""\{[{%](?:'[^']*'|"[^"]*"|[^}%]|%(?!\})|\}(?!\}))*+(?:[}%]\})?""")
_TAG_WORK = 40  # for each character, since compiling a tag costs far more than running it
_CHECK_VALUES = "Check the values that this line uses."
_OWN_FILTERS = ("default", "int", "last", "length", "list", "map", "reject", "rejectattr", "reverse", "select")
_MORE_FILTERS = ("selectattr", "sort", "unique")
_TESTS = ("defined", "undefined", "none", "number", "eq", "ne", "lt", "le", "gt", "ge", "equalto")
_LOOP_FACTS = ("index", "index0", "first", "last", "length")
_ALLOWED = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.Assign, nodes.Name, nodes.Const),
    *(nodes.Getattr, nodes.Getitem, nodes.Call, nodes.Filter, nodes.Test, nodes.Keyword, nodes.CondExpr, nodes.Concat),
    *(nodes.BinExpr, nodes.UnaryExpr, nodes.Compare, nodes.Operand, nodes.List),
)


def _metered(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def run(*arguments: Any, **named: Any) -> Any:
        job.spend(sum(len(one) for one in arguments if isinstance(one, tuple | str)))
        result = function(*arguments, **named)
        return flatten(result) if isinstance(result, Iterator | list) else result

    return run


def _weigh(value: Any, each_item: int) -> Any:
    job.spend(len(value) * each_item if isinstance(value, Sized) else 1)
    return value


def _no_powers(left: Any, right: Any) -> None:
    raise Fault("Prose has no ** operator.", "Multiply instead.")


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(["+", "*", "%", "**"])

    def __init__(self) -> None:
        super().__init__(undefined=StrictUndefined, finalize=self._print, trim_blocks=False, optimized=False)
        self.binop_table |= {"+": functions.add, "*": functions.multiply, "%": functions.remainder, "**": _no_powers}
        self.globals = {**functions.FUNCTIONS, **CONSTANTS}
        self.filters = {name: _metered(self.filters[name]) for name in (*_OWN_FILTERS, *_MORE_FILTERS)}
        self.filters |= functions.FUNCTIONS | {"capitalize": functions.FUNCTIONS["capital"], "string": show}
        self.filters |= {
            "title": lambda value: bounded(show(value)).title(),
            "trim": lambda value: bounded(show(value)).strip(),
        }
        self.filters |= {
            "_weigh": _weigh,
            "_each": each,
            "_flatten": flatten,
            "_concat": lambda parts: joined(parts, ""),
        }
        self.tests = {name: self.tests[name] for name in _TESTS}
        self.tests |= {"odd": lambda number: whole(number) % 2 == 1, "even": lambda number: whole(number) % 2 == 0}

    @staticmethod
    def _print(value: Any) -> str:
        if callable(value) and not isinstance(value, Undefined):
            raise Fault("A function needs brackets and something to work on.", "Write it like {{ signed(2) }}.")
        return markdown.escape(bounded(show(value))).replace("\n", "\n\n")

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, LoopContext) and attribute in _LOOP_FACTS:
            return getattr(obj, attribute)
        if not isinstance(obj, Names | Items | Undefined):
            raise Fault(f"There is no {quote(attribute)} here.", "Only rows, lists and tables have parts.")
        return obj[attribute]

    def getitem(self, obj: Any, argument: Any) -> Any:
        return functions.index(obj, argument)


class _Bound(NodeTransformer):
    """Refuses what prose has no use for, and makes loops, lists and comparisons pay for their size."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        starred = getattr(node, "dyn_args", None) or getattr(node, "dyn_kwargs", None)
        if not isinstance(node, _ALLOWED) or getattr(node, "recursive", False) or starred:
            raise TemplateSyntaxError(
                f"prose may use if, for and set, but not {type(node).__name__.lower()}", node.lineno
            )
        if isinstance(node, nodes.Filter) and node.name.startswith("_"):
            raise TemplateSyntaxError(f"there is no filter {node.name}", node.lineno)
        size = 1 + sum(1 for _ in node.find_all(nodes.Node)) if isinstance(node, nodes.For) else 1
        node = super().generic_visit(node)

        def through(name: str, value: Any, *arguments: int) -> nodes.Filter:
            return nodes.Filter(
                value, name, [nodes.Const(one) for one in arguments], [], None, None, lineno=node.lineno
            )

        if isinstance(node, nodes.For):
            node.iter = through("_weigh", through("_each", node.iter), size)
        elif isinstance(node, nodes.Operand):
            node.expr = through("_weigh", node.expr, 1)
        elif isinstance(node, nodes.List):
            return through("_flatten", node)
        elif isinstance(node, nodes.Concat):
            return through("_concat", nodes.List(node.nodes))
        return node


_SANDBOX = _Sandbox()


def place_in(text: Scalar, line: int) -> Place:
    return text.place._replace(line=text.place.line + text.block + line - 1)


def _is_template(text: str) -> bool:
    return "{{" in text or "{%" in text or "{#" in text


def without_tags(text: Scalar, shapes: Known, problems: list[Problem]) -> Scalar:
    """For a game too broken to fill anything in: checks the tags, and leaves the words on their lines."""
    if not _is_template(text):
        return text
    try:
        with _placing_faults(text):
            _parse(text, shapes)
    except UserError as error:
        problems += error.problems
    bare = _TAG.sub(lambda tag: "0" + "\n" * tag[0].count("\n"), text).replace("{", "(")
    # An address or a table that tags help to write cannot be judged without them.
    words = scalar("" if re.search(r"\]\([^)\n]{0,200}\{|\|.{0,200}\{%", text) else bare, text.place)
    words.block = text.block
    return words


def _parse(text: Scalar, shapes: Known) -> nodes.Template:
    job.spend(_TAG_WORK * sum(map(len, _TAG.findall(text))))
    tree = _SANDBOX.parse(text)
    if problems := _unknown_names(tree, text, shapes):
        raise UserError(*problems)
    return tree


def render(text: Scalar, names: Names, shapes: Known) -> str:
    """Markdown, in which every value that was filled in is escaped."""
    if not _is_template(text):
        return str(text)
    with _placing_faults(text):
        template = _SANDBOX.from_string(_Bound().visit(_parse(text, shapes)).set_environment(_SANDBOX))
        pieces, length = [], 0
        for piece in template.generate(names):
            pieces.append(piece)
            job.spend(len(piece) >> 2)
            if (length := length + len(piece)) > limits.TEXT_LENGTH:
                raise Fault(f"This makes more than {limits.TEXT_LENGTH:,} characters of text.", "Split it up.")
        return "".join(pieces)


@contextmanager
def _placing_faults(text: Scalar) -> Iterator[None]:
    try:
        yield
    except TemplateSyntaxError as error:
        raise _unreadable(text, error) from None
    except (Fault, TemplateError, SyntaxError, MemoryError, *MISUSE) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        message = f"{error}." if isinstance(error, TemplateError) else explain(error)
        fault = error if isinstance(error, Fault) else Fault(message[:1].upper() + message[1:200], _CHECK_VALUES)
        raise fault.at(place_in(text, (lines and lines[-1]) or 1)) from None


def _unreadable(text: Scalar, error: TemplateSyntaxError) -> UserError:
    """Jinja's own messages speak of tokens, so the line itself is looked at for the usual slips."""
    line = "".join(text.split("\n")[error.lineno - 1 : error.lineno])[:2000]
    message, cure = f"The tag in {quote(line)} cannot be read.", "Check its brackets, quotes and operators."
    opened: list[re.Match[str]] = []
    for tag in re.finditer(r"\{%[-+]?\s*(end)?(if|for)\b", text):
        if not tag[1]:
            opened.append(tag)
        elif opened and opened[-1][2] == tag[2]:
            opened.pop()
    tags = " ".join(_TAG.findall(line))
    if any(line.count(start) > line.count(end) for start, end in (("{{", "}}"), ("{%", "%}"), ("{#", "#}"))):
        cure = (
            "Close {{ with }} and {% with %}. To print them as they are, put them between {% raw %} and {% endraw %}."
        )
    elif dice := re.search(r"(?<![\w'\"])\d+d\d+", tags):
        cure = f"In prose, write dice as dice('{dice[0]}')."
    elif re.search(r"\bif\b[^=<>!]*=(?!=)", tags):
        cure = "To compare, write ==."
    elif opened:
        fault = Fault(
            f"This {{% {opened[-1][2]} %}} is never ended.", f"Add {{% end{opened[-1][2]} %}} where it stops."
        )
        return fault.at(place_in(text, 1 + text.count("\n", 0, opened[-1].start())))
    elif "{%" in line:
        cure += " Prose has {% if %}, {% for %} and {% set %}."
    return Fault(message, cure).at(place_in(text, error.lineno))


def _unknown_names(tree: nodes.Template, text: Scalar, shapes: Known) -> list[Problem]:
    """Looks in every branch, taken or not."""
    check = NameCheck(problems := Problems())
    own = {"loop", *_SANDBOX.globals, *(name.name for name in tree.find_all(nodes.Name) if name.ctx != "load")}

    def visit(node: nodes.Node) -> None:
        columns: list[str] = []
        while isinstance(node, nodes.Getattr):
            columns.insert(0, node.attr)
            node = node.node
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.node.name not in own:
            message, cure = (
                f"There is no function {quote(node.node.name)}.",
                suggest(node.node.name, functions.FUNCTIONS),
            )
            problems.append(Problem(place_in(text, node.lineno), message, cure))
            return
        if isinstance(node, nodes.Name) and node.name not in own:
            check.reference((node.name, *columns), shapes, place_in(text, node.lineno))
        if isinstance(node, nodes.Filter) and node.name not in _SANDBOX.filters:
            known = [name for name in _SANDBOX.filters if name[0] != "_"]
            problems.append(
                Problem(
                    place_in(text, node.lineno), f"There is no filter {quote(node.name)}.", suggest(node.name, known)
                )
            )
        for child in node.iter_child_nodes():
            visit(child)

    visit(tree)
    return problems
