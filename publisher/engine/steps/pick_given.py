"""Reads the items that were given for a `pick` step, and checks that the character could have picked each."""

from collections.abc import Callable
from typing import Any

from publisher.engine import given
from publisher.engine.blanks import GAP
from publisher.engine.custom_items import CustomItemText
from publisher.engine.outcome import Objection
from publisher.engine.plan import Plan
from publisher.engine.saved_values import find_pick
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool, items_from, values_per_row
from publisher.errors import Problem, quote, suggest
from publisher.formula.expression import Formula
from publisher.formula.format_value import label_of
from publisher.formula.item_finder import name_of
from publisher.formula.items import NamedItem
from publisher.formula.scope import Scope
from publisher.formula.values import Row
from publisher.game.game import Game
from publisher.game.model.steps import Pick
from publisher.game.yaml.nodes import Scalar
from publisher.game.yaml.syntax_errors import in_quotes


def starting_items(plan: Plan, spec: Pick, scope: Scope, pool: Pool) -> list[Any]:
    """Returns the items of a step's `start_with`. Where the pool is of rows, a text stands for the row it names."""
    if spec.start_with is None:
        return []
    items = list(items_from(spec.start_with, scope))
    for index, item in enumerate(items if pool and isinstance(pool[0], Row) else ()):
        if not isinstance(item, Row):
            if (row := find_pick(plan, Scalar(label_of(item)), pool)) is None:
                cure = suggest(item, map(label_of, pool))
                raise spec.start_with.refuse(f"There is no row {quote(label_of(item))}.", cure)
            items[index] = row
    return list(dict.fromkeys(items))


class GivenPicks:
    """A reader of the texts that were given for one pick at one level."""

    def __init__(self, spec: Pick, plan: Plan, context: StepContext, pool: Pool) -> None:
        self.spec, self.plan, self.context, self.pool = spec, plan, context, pool
        self.scope, self.checker = context.scope, context.checker
        # In a party file, an open list may hold any row of these, as something that was found in play.
        self.open_tables = given.tables_of(plan, pool) if spec.open and self.checker.entry else []

    def read(self, texts: list[Scalar], held: list[Any]) -> list[Any] | Objection:
        """Returns the items that texts name, but for blanks and for those that only a later level can explain.

        `held` is what the level below had. It shows what the texts mean at a level that offers nothing.
        """
        items = []
        for text in texts:
            item = self._read_one(text, self.pool or tuple(held))
            if isinstance(item, Objection):
                return item
            if item is not None:
                items.append(item)
        return items

    def _read_one(self, text: Scalar, candidates: Pool) -> Any:
        spec, checker = self.spec, self.checker
        if isinstance(text, CustomItemText) and (starter := self._named_starter(text)) is not None:
            return starter
        item = find_pick(self.plan, text, candidates)
        if (item is None and not text) or isinstance(text, CustomItemText):
            return item
        if item is None:
            subject = (self.context.part, text)
            objection = checker.check(spec.from_, subject, holds=False, problem=lambda: self._not_a_choice(text))
            if objection is None and (checker.is_stated_level or checker.is_saved_level):
                _, message, cure = self._not_a_choice(text)
                raise given.refuse(text, message, cure)
            return objection
        is_text = isinstance(item, str) or (isinstance(item, Row) and self.plan.game.table_of(item).is_plain)
        if is_text and item not in self.pool and text not in ("", GAP) and spec.pick in self.plan.compared:
            item = self._match_unlisted_text(text, item)
        return self._check_in_pool(text, item) or self._check_where(text, item) or item

    def _named_starter(self, text: CustomItemText) -> NamedItem | None:
        """Returns the item from `items()` that the step starts with and that was saved as this text, or None."""
        starters = starting_items(self.plan, self.spec, self.scope, self.pool)
        return next((item for item in starters if isinstance(item, NamedItem) and item.as_saved() == text.node), None)

    def _check_in_pool(self, text: Scalar, item: Any) -> Objection | None:
        game, spec = self.plan.game, self.spec
        # What a step starts with need not be in its pool, and the dice behind it may not have been saved.
        may_be_a_starter = spec.start_with is not None and self.checker.is_saved_level and "." in text
        return self._check(
            spec.from_,
            text,
            item,
            holds=_is_in_pool(game, item, self.pool) or may_be_a_starter,
            holds_in=lambda scope: _is_in_pool(game, item, items_from(spec.from_, scope)),
            problem=lambda: self._not_a_choice(text),
        )

    def _check_where(self, text: Scalar, item: Any) -> Objection | None:
        if (where := self.spec.where) is None:
            return None

        def passes(scope: Scope) -> bool:
            return bool(values_per_row(where, scope, (item,))[0])

        def problem() -> Problem:
            return given.problem_at(text, f"{quote(text)} is not open to this character.", f"It needs: {where.text}")

        return self._check(where, text, item, holds=passes(self.scope), holds_in=passes, problem=problem)

    def _check(
        self,
        test: Formula,
        text: Scalar,
        item: Any,
        *,
        holds: bool,
        holds_in: Callable[[Scope], bool],
        problem: Callable[[], Problem],
    ) -> Objection | None:
        """Checks an item against a test, from which the items that the step starts with are excused."""

        def is_starter(scope: Scope) -> bool:
            return item in starting_items(self.plan, self.spec, scope, items_from(self.spec.from_, scope))

        may_be_loot = isinstance(item, Row) and any(item.table == table.name for table in self.open_tables)
        return self.checker.check_at_any_level(
            test,
            (self.context.part, text),
            holds=holds or is_starter(self.scope),
            scope=self.scope,
            holds_in=lambda scope: holds_in(scope) or is_starter(scope),
            problem=problem,
            otherwise="let it stand" if may_be_loot else "refuse",
        )

    def _not_a_choice(self, text: Scalar) -> Problem:
        cure = suggest(text, map(label_of, [*self.pool, *(row for table in self.open_tables for row in table)]))
        if given.place_of(text) and not cure.endswith("?"):
            cure += f" Or write a thing of your own: {{name: {text[:60]}}}, perhaps with `like:` one of those."
        return given.problem_at(text, f"{quote(text)} is not one of the choices for {quote(self.spec.pick)}.", cure)

    def _match_unlisted_text(self, text: Scalar, item: Any) -> Any:
        """Returns the listed text that differs only in case or punctuation. Any other is kept, with a warning."""
        spec, plan = self.spec, self.plan
        listed = (*self.pool, *starting_items(plan, spec, self.scope, self.pool))
        if (alike := given.find_item(plan, text, listed)) is not None:
            return alike
        was_listed_earlier = plan.follows_level(spec.from_) and _is_in_any_table(plan.game, text)
        if (self.checker.is_saved_level or self.checker.is_stated_level) and not was_listed_earlier:
            message = (
                f"{quote(text)} is not one of the choices for {quote(spec.pick)}, so no rule or tick box knows it."
            )
            cure = suggest(text, map(name_of, listed))
            if given.place_of(text):
                cure += f" To keep your own words, write {{name: {in_quotes(text[:60])}}}."
            self.context.warnings.append(given.problem_at(text, message, cure))
        return item


def _is_in_pool(game: Game, item: Any, pool: Pool) -> bool:
    """Says whether a pool offers an item. A pool of texts takes any text."""
    if isinstance(item, Row):
        table = game.table_of(item)
        return pool is table or table.is_plain or item in pool
    return isinstance(item, str) or item in pool


def _is_in_any_table(game: Game, text: str) -> bool:
    cells = (cell for table in game.tables.built.values() for row in table for cell in row.values())
    return any(label_of(item) == text for cell in cells for item in (cell if isinstance(cell, tuple) else [cell]))
