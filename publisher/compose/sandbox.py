"""The Jinja that prose may use: it sees only the game's values, and pays for its work from the scope's allowance."""

from collections.abc import Callable, Iterator, Sized
from functools import partial, wraps
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, nodes
from jinja2.filters import make_multi_attrgetter
from jinja2.runtime import LoopContext
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from publisher import limits
from publisher.errors import Fault, quote
from publisher.language import functions, lists, markdown
from publisher.language.functions import whole
from publisher.language.markup import unhinted
from publisher.language.rewriting import CONSTANTS
from publisher.language.scope import Scope
from publisher.language.showing import joined, sort_key, text_of
from publisher.language.values import Items, Names

_OWN_FILTERS = ("default", "int", "last", "length", "list", "map", "reject", "rejectattr", "reverse", "select")
_MORE_FILTERS = ("selectattr", "unique")
_TESTS = ("defined", "undefined", "none", "number", "eq", "ne", "lt", "le", "gt", "ge", "equalto")
_LOOP_FACTS = ("index", "index0", "first", "last", "length")
_ALLOWED = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.Assign, nodes.Name, nodes.Const),
    *(nodes.Getattr, nodes.Getitem, nodes.Call, nodes.Filter, nodes.Test, nodes.Keyword, nodes.CondExpr, nodes.Concat),
    *(nodes.BinExpr, nodes.UnaryExpr, nodes.Compare, nodes.Operand, nodes.List),
)


def _no_powers(left: Any, right: Any) -> None:
    raise Fault("Prose has no ** operator.", "Multiply instead.")


class Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(["+", "*", "%", "**"])

    def __init__(self, scope: Scope) -> None:
        super().__init__(undefined=StrictUndefined, finalize=self._print, trim_blocks=False, optimized=False)
        self.scope = scope
        own = {name: partial(function, scope) for name, function in functions.FUNCTIONS.items()}
        self.binop_table |= {"+": partial(functions.add, scope), "*": functions.multiply, "%": functions.remainder}
        self.binop_table["**"] = _no_powers
        self.globals = {**own, **CONSTANTS}
        self.filters = {name: self._metered(self.filters[name]) for name in (*_OWN_FILTERS, *_MORE_FILTERS)}
        self.filters |= own | {"capitalize": own["capital"], "string": partial(text_of, scope)}
        self.filters["title"] = lambda value: scope.conventions.title(text_of(scope, value))
        self.filters["sort"] = self._metered(self._sort)
        self.filters["trim"] = lambda value: text_of(scope, value).strip()
        self.tests = {name: self.tests[name] for name in _TESTS}
        self.tests |= {"odd": lambda number: whole(number) % 2 == 1, "even": lambda number: whole(number) % 2 == 0}

    def bounded(self, tree: nodes.Template) -> nodes.Template:
        return _Bound().visit(tree).set_environment(self)  # type: ignore[no-any-return]

    def _metered(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def run(*arguments: Any, **named: Any) -> Any:
            self.scope.spend(sum(len(one) for one in arguments if isinstance(one, tuple | str)))
            result = function(*arguments, **named)
            return lists.flatten(self.scope, result) if isinstance(result, Iterator | list) else result

        return run

    def _sort(self, values: Any, reverse: bool = False, case_sensitive: bool = False, attribute: Any = None) -> Any:
        """Takes what Jinja's own takes."""
        key = make_multi_attrgetter(self, attribute, None if case_sensitive else partial(sort_key, self.scope))
        return sorted(values, key=key, reverse=reverse)

    def _print(self, value: Any) -> str:
        if isinstance(value, Undefined):
            str(value)  # raises, saying what is not defined
        if callable(value):
            raise Fault("A function needs brackets and something to work on.", "Write it like {{ signed(2) }}.")
        return markdown.escape(text_of(self.scope, value)).replace("\n", "\n\n")

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, LoopContext) and attribute in _LOOP_FACTS:
            return getattr(obj, attribute)
        if not isinstance(obj, Names | Items | Undefined):
            raise Fault(f"There is no {quote(attribute)} here.", "Only rows, lists and tables have parts.")
        return lists.part(self.scope, obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        return lists.index(self.scope, obj, argument)

    # `_Bound` puts calls to these into a template. They are not filters, so that no template can name them itself.

    def loop_over(self, value: Any, size: int) -> tuple[Any, ...]:
        items = lists.turns(self.scope, value)
        self.scope.spend(len(items) * size)
        return items

    def comparable(self, value: Any) -> Any:
        """A text in a tag is not yet typeset, as one from a table is."""
        self.scope.spend(len(value) if isinstance(value, Sized) else 1)
        if type(value) is Names:
            return Names({self.comparable(key): part for key, part in value.items()})
        if type(value) is Items:
            return Items(self.comparable(item) if isinstance(item, str) else item for item in value)
        return unhinted(self.scope.conventions.typeset(value)) if isinstance(value, str) else value

    def make_list(self, values: list[Any]) -> Items:
        return lists.flatten(self.scope, values)

    def make_text(self, values: list[Any]) -> str:
        return joined(self.scope, values, "")


class _Bound(NodeTransformer):
    """Refuses what prose has no use for, and makes loops, lists and comparisons pay for their size."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        starred = getattr(node, "dyn_args", None) or getattr(node, "dyn_kwargs", None)
        if not isinstance(node, _ALLOWED) or getattr(node, "recursive", False) or starred:
            message = f"prose may use if, for and set, but not {type(node).__name__.lower()}"
            raise TemplateSyntaxError(message, node.lineno)
        if isinstance(node, nodes.Const) and isinstance(node.value, int | float) and abs(node.value) > limits.NUMBER:
            raise Fault(f"This has a number above {limits.NUMBER:,}.", "Use a smaller one.")
        if isinstance(node, nodes.Name) and node.name == "self":
            raise Fault("“self” cannot be used as a name in prose.", "Choose another.")
        size = 1 + sum(1 for _ in node.find_all(nodes.Node)) if isinstance(node, nodes.For) else 1
        node = super().generic_visit(node)

        def through(method: str, *arguments: Any) -> nodes.Call:
            return nodes.Call(nodes.EnvironmentAttribute(method), list(arguments), [], None, None, lineno=node.lineno)

        if isinstance(node, nodes.For):
            node.iter = through("loop_over", node.iter, nodes.Const(size))
        elif isinstance(node, nodes.CondExpr) and node.expr2 is None:
            node.expr2 = nodes.Const(None, lineno=node.lineno)
        elif isinstance(node, nodes.Compare | nodes.Operand):
            node.expr = through("comparable", node.expr)
        elif isinstance(node, nodes.List):
            return through("make_list", node)
        elif isinstance(node, nodes.Concat):
            return through("make_text", nodes.List(node.nodes))
        return node
