"""Fills in the Jinja tags of the book's prose, and says what is wrong with them."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from jinja2 import TemplateError, TemplateSyntaxError, nodes

from publisher import limits
from publisher.compose.sandbox import Sandbox
from publisher.content.game import Game
from publisher.content.names import NameCheck
from publisher.content.nodes import Scalar, scalar
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote, suggest
from publisher.language import functions
from publisher.language.formula import MISUSE, explain
from publisher.language.rewriting import Comparison, Reference
from publisher.language.scope import Scope

_TAG = re.compile(r"""\{[{%](?:'[^']*+'|"[^"]*+"|[^}%]|%(?!\})|\}(?!\}))*+(?:[}%]\})?""")
_TAG_WORK = 40  # for each character, since compiling a tag costs far more than running it
_CHECK_VALUES = "Check the values that this line uses."


def place_in(text: Scalar, line: int) -> Place:
    return text.place.on_line(text.place.line + text.block + line - 1)


def tags_in(text: str) -> list[str]:
    return _TAG.findall(text)


def _is_template(text: str) -> bool:
    return "{{" in text or "{%" in text or "{#" in text


class Prose:
    """Its mistakes are raised. Warnings go to `problems`."""

    def __init__(self, game: Game, scope: Scope, problems: Problems) -> None:
        self.game, self.scope, self.problems = game, scope, problems
        self.sandbox, self.shapes = Sandbox(scope), game.book_shapes

    def render(self, text: Scalar) -> str:
        """Markdown, in which every value that was filled in is escaped."""
        if not _is_template(text):
            return str(text)
        with _placing_faults(text, self.game.conventions.die_letter):
            template = self.sandbox.from_string(self.sandbox.bounded(self._parse(text)))
            pieces, length = [], 0
            for piece in template.generate(self.scope):
                pieces.append(piece)
                self.scope.spend(len(piece) >> 2)
                if (length := length + len(piece)) > limits.TEXT_LENGTH:
                    raise Fault(f"This makes more than {limits.TEXT_LENGTH:,} characters of text.", "Split it up.")
            return "".join(pieces)

    def without_tags(self, text: Scalar) -> Scalar:
        """For a game too broken to fill anything in: notes what is wrong with the tags, and leaves the words."""
        if not _is_template(text):
            return text
        try:
            with _placing_faults(text, self.game.conventions.die_letter):
                self._parse(text)
        except UserError as error:
            self.problems += error.problems
        bare = _TAG.sub(lambda tag: "0" + "\n" * tag[0].count("\n"), text).replace("{", "(")
        # An address or a table that tags help to write cannot be judged without them.
        words = scalar("" if re.search(r"\]\([^)\n]{0,200}\{|\|.{0,200}\{%", text) else bare, text.place)
        words.block = text.block
        return words

    def _parse(self, text: Scalar) -> nodes.Template:
        self.scope.spend(_TAG_WORK * sum(map(len, tags_in(text))))
        tree = self.sandbox.parse(text)
        check = _TagCheck(self, text, tree)
        check.visit(tree)
        if check.problems:
            raise UserError(*check.problems)
        for warning in check.problems.warnings:
            self.problems.warn(warning)
        return tree


@contextmanager
def _placing_faults(text: Scalar, die_letter: str) -> Iterator[None]:
    try:
        yield
    except TemplateSyntaxError as error:
        raise _unreadable(text, error, die_letter) from None
    except (Fault, TemplateError, SyntaxError, MemoryError, *MISUSE) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        message = f"{error}." if isinstance(error, TemplateError) else explain(error)
        fault = error if isinstance(error, Fault) else Fault(message[:1].upper() + message[1:200], _CHECK_VALUES)
        raise fault.at(place_in(text, (lines and lines[-1]) or 1)) from None


def _unreadable(text: Scalar, error: TemplateSyntaxError, die_letter: str) -> UserError:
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
    elif dice := re.search(rf"(?<![\w'\"])\d+[d{die_letter}]\d+", tags):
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


def _unchained(node: nodes.Node) -> tuple[nodes.Node, Reference]:
    columns: Reference = ()
    while isinstance(node, nodes.Getattr):
        columns = (node.attr, *columns)
        node = node.node
    return node, columns


class _TagCheck:
    """Looks for unknown names and ids in every branch, taken or not."""

    def __init__(self, prose: Prose, text: Scalar, tree: nodes.Template) -> None:
        self.text, self.shapes, self.filters, self.problems = text, prose.shapes, prose.sandbox.filters, Problems()
        self.conventions = prose.game.conventions
        self.names = NameCheck(self.problems, prose.game.tables, prose.game.folder)
        assigned = [name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"]
        self.own = {"loop", *prose.sandbox.globals, *assigned}
        self.loops = {
            loop.target.name: self._reference(loop.iter, {})
            for loop in tree.find_all(nodes.For)
            if isinstance(loop.target, nodes.Name) and assigned.count(loop.target.name) == 1
        }

    def _reference(self, node: nodes.Node, loops: dict[str, Reference]) -> Reference:
        start, columns = _unchained(node)
        if not isinstance(start, nodes.Name):
            return ()
        head = loops.get(start.name, ()) if start.name in self.own else (start.name,)
        return (*head, *columns) if head else ()

    def visit(self, node: nodes.Node) -> None:
        node, columns = _unchained(node)
        place = place_in(self.text, node.lineno or 1)
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.node.name not in self.own:
            name = node.node.name
            self.problems.append(
                Problem(place, f"There is no function {quote(name)}.", suggest(name, functions.FUNCTIONS))
            )
            return
        if isinstance(node, nodes.Name) and node.name not in self.own:
            self.names.reference((node.name, *columns), self.shapes, place)
        if isinstance(node, nodes.Filter) and node.name not in self.filters:
            self.problems.append(
                Problem(place, f"There is no filter {quote(node.name)}.", suggest(node.name, self.filters))
            )
        if isinstance(node, nodes.Compare) and node.ops[0].op in ("eq", "ne", "in", "notin"):
            for one, other in ((node.expr, node.ops[0].expr), (node.ops[0].expr, node.expr)):
                if isinstance(other, nodes.Const) and isinstance(other.value, str):
                    comparison = Comparison(self._reference(one, self.loops), self.conventions.typeset(other.value))
                    self.names.comparison(comparison, self.shapes, place)
        for child in node.iter_child_nodes():
            self.visit(child)
