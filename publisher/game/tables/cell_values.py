"""Turns a table's cell into a value of its column's kind: text, a number, a flag, dice, a list or a template."""

import re

from publisher.dice.notation import dice_or_none, has_count_in_brackets, parse_dice
from publisher.errors import Fault, Problem, quote
from publisher.formula.context import FormulaContext
from publisher.formula.dice_cell import DiceCell
from publisher.formula.expression import Formula
from publisher.formula.inline_markdown import markdown_warnings
from publisher.formula.rollable_text import RollableText, mentions_a_roll
from publisher.formula.template import BRACES, CellText, TextTemplate
from publisher.formula.values import Row, Value, ValueList
from publisher.game.parse_budget import charge_for_parsing
from publisher.game.tables.row_links import RowLink, RowLinker, TableLink
from publisher.game.tables.source_table import StyledScalar
from publisher.game.tables.table_problems import TableProblems
from publisher.game.typed_values import looks_like_number, styled_text, typed_flag, typed_number, typed_value
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, scalar, sequence
from publisher.game.yaml.scalars import items_of, text_of
from publisher.media.file_types import is_yaml
from publisher.work_budget import WorkBudget

# The kinds that `columns:` can give, beside `tables.name`, each with the value of an empty cell.
EMPTY_VALUES: dict[str, Value] = {
    "text": "",
    "number": 0,
    "flag": False,
    "list": ValueList(),
    "dice": None,
    "any": None,
    "table": ValueList(),
}
TABLE_NAME = re.compile(r"tables\.(\w+)")


class CellReader:
    """A reader of one table's cells. It leaves those that refer to other tables for the `linker` to fill in."""

    def __init__(
        self, formula_context: FormulaContext, problems: TableProblems, linker: RowLinker, work_budget: WorkBudget
    ) -> None:
        self.conventions = formula_context.conventions
        self.templates: list[TextTemplate] = []  # of the cells that have formulas
        self.names_in_dice: dict[str, frozenset[str]] = {}  # as `GameTable` has them
        self._formula_context = formula_context
        self._problems, self._linker, self._work_budget = problems, linker, work_budget
        self._columns_with_quoted_numbers: set[str] = set()

    def read(self, row: Row, column: str, kind: str, node: Node) -> Value:
        """Returns the value of one of a row's cells, or raises a fault if the cell does not suit its kind."""
        if kind == "list" or (kind == "any" and isinstance(node, ListNode)):
            return ValueList(self.read(row, column, "any", item) for item in self._list_items(column, node))
        if kind == "any" and isinstance(node, MapNode):
            return typed_value(node, self._work_budget, self.conventions)
        text = text_of(node)
        if kind == "table" or (kind == "any" and not text.quoted and TABLE_NAME.fullmatch(text)):
            self._linker.table_links.append(TableLink(row, column, text, self._problems.is_in_book))
            return ValueList()
        if kind == "dice" and has_count_in_brackets(text, self.conventions.die_letter):
            return self._read_counted_dice(row, column, text)
        if isinstance(text, StyledScalar):
            if text.formula and kind in ("text", "any"):
                context = self._formula_context._replace(has_formulas=True)  # even in a bare manuscript
                return self._read_template(row, scalar(text.formula, text.place), context)
        elif _may_be_a_template(text, column, kind):
            cell = self._read_template(row, text, self._formula_context)
            if BRACES.fullmatch(text) or dice_or_none(BRACES.sub("1", text), self.conventions.die_letter):
                self._note_names(column, cell.text)
            return cell
        else:
            for warning in markdown_warnings(text, text.place, self.conventions):
                self._problems.warn(warning)
        return self._read_literal(column, kind, text)

    def read_link(self, row: Row, column: str, kind: Scalar, node: Node) -> None:
        """Leaves a cell that names rows of another table for the linker. `kind` is the column's `tables.name`."""
        if isinstance(node, Scalar) and not is_yaml(node.place.file) and re.search("[,;]", node):
            node = _split_list(node)
        self._linker.row_links.append(RowLink(row, column, kind, node))

    def _list_items(self, column: str, node: Node) -> list[Node]:
        if isinstance(node, Scalar) and not is_yaml(node.place.file):
            node = _split_list(node)
        if isinstance(node, ListNode):
            return list(items_of(node, f"The column {quote(column)}"))
        text = text_of(node)
        if not text.quoted and "," in text and not looks_like_number(text, self.conventions):
            cure = f"Write [{text[:80]}], or quote it."
            raise Fault(f"This column holds lists, and {quote(text)} is one text.", cure)
        return [text]

    def _read_literal(self, column: str, kind: str, text: Scalar) -> Value:
        if kind == "text":
            return styled_text(text, self._work_budget, self.conventions)
        if kind == "flag":
            return typed_flag(text)
        if kind == "number":
            return typed_number(text, self.conventions)
        if kind == "dice":
            return parse_dice(text, self.conventions.die_letter)
        if text.quoted and looks_like_number(text, self.conventions):
            self._warn_of_quoted_number(column, text)
        return typed_value(text, self._work_budget, self.conventions)

    def _read_counted_dice(self, row: Row, column: str, text: Scalar) -> Value:
        """Reads dice such as `(level)d8`. They are fixed if their count names nothing."""
        if dice := dice_or_none(text, self.conventions.die_letter):
            return dice
        charge_for_parsing(self._work_budget, text, text.place)
        formula = Formula(str(text), text.place, self._formula_context)
        self.templates.append(TextTemplate(f"{{{{ {text} }}}}", text.place, self._formula_context))
        self._note_names(column, formula)
        return DiceCell(formula, row)

    def _note_names(self, column: str, formula: Formula) -> None:
        self.names_in_dice[column] = self.names_in_dice.get(column, frozenset()) | (formula.names - {"it"})

    def _read_template(self, row: Row, text: Scalar, formula_context: FormulaContext) -> CellText:
        charge_for_parsing(self._work_budget, text, text.place)
        template = TextTemplate(str(text), text.place, formula_context)
        self.templates.append(template)
        if any(mentions_a_roll(expression.text) for expression in template.expressions):
            self._linker.rollable_rows.append(row)
            return RollableText(template, row)
        return CellText(template, row)

    def _warn_of_quoted_number(self, column: str, text: Scalar) -> None:
        if column not in self._columns_with_quoted_numbers:
            self._columns_with_quoted_numbers.add(column)
            message = f"In the column {quote(column)}, {quote(text)} is in quotes, so it is text and not a number."
            cure = "Take the quotes off, or list the column as `text` under the table's `columns:`."
            self._problems.warn(Problem(text.place, message, cure))


def _may_be_a_template(text: str, column: str, kind: str) -> bool:
    """Tells whether a cell is text that may have formulas or links in it, or a number that is to be rolled."""
    if kind in ("text", "any"):
        return "{" in text or "](" in text
    return kind == "number" and column != "odds" and "{{" in text and mentions_a_roll(text)


def _split_list(cell: Scalar) -> ListNode:
    """Cuts a cell that was not typed in YAML at its semicolons and line ends or, if it has none, at its commas."""
    items = [item.strip() for item in re.split("[;\n]" if ";" in cell or "\n" in cell else ",", cell)]
    return sequence([scalar(item, cell.place) for item in items if item], cell.place)
