"""Lays out what a generator has rolled, such as foes or inns, as stat blocks for a page or as plain text."""

import re
import textwrap
from collections.abc import Iterator

from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.document import prose
from publisher.engine.character import Character
from publisher.engine.json_export import exported_values
from publisher.engine.party import Party
from publisher.errors import Fault
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.game import model
from publisher.richtext.inline import bold, join, plain
from publisher.richtext.tree import Inline
from publisher.work_budget import WorkBudget

_LINE_WIDTH = 100
_TICK_BOX = "☐"


class GeneratorComposer:
    """Composes a batch that a generator has rolled. The engine gives each result as a `Character`."""

    def __init__(self, batch: Party) -> None:
        self.batch, self.game, self.cache = batch, batch.game, DocumentCache(batch.game, is_for_the_gm=True)
        self.generator = batch.game.generators[batch.plan.name]

    def section(self) -> prose.Section:
        """Returns a chapter with all the results, under the generator's title and note."""
        game, generator = self.game, self.generator
        evaluator = Evaluator(self.cache, Scope(game.names(self.batch.options), WorkBudget()))
        title = evaluator.text(generator.title) or game.conventions.capital(self.batch.plan.name.replace("_", " "))
        note = [prose.Paragraph(generator.place, evaluator.text(generator.note))] if generator.note else []
        return prose.Section(generator.place, "chapter", title, (*note, *self.blocks()))

    def blocks(self) -> Iterator[prose.Aside]:
        """Yields a stat block for each result."""
        try:
            yield from map(self._block, self.batch.characters)
        except Fault as fault:
            raise fault.at(self.generator.place) from None

    def _block(self, result: Character) -> prose.Aside:
        block, evaluator = self.generator.block, Evaluator(self.cache, result.scope())
        place = block.place if block else self.generator.place
        title = (block and evaluator.text(block.title)) or result.name
        typeset = self.game.conventions.typeset
        stats = (
            [prose.Stat(place, typeset(label), evaluator.text(value)) for label, value in block.stats.items()]
            if block
            else []
        )
        lines = self._lines(block, evaluator) if block else self._every_value(evaluator.scope)
        body = tuple(prose.Paragraph(place, line) for line in lines if line)
        return prose.Aside(
            place, "statblock", title, body, stats=tuple(stat for stat in stats if stat.value), is_compact=True
        )

    def _lines(self, block: model.GeneratorBlock, evaluator: Evaluator) -> Iterator[Inline]:
        yield evaluator.text(block.text)
        for entry, entry_evaluator in evaluator.visible_parts(block.entries):
            text, boxes = entry_evaluator.text(entry.text), _TICK_BOX * entry_evaluator.count(entry.boxes)
            yield _labelled(
                entry_evaluator.text(entry.name), join(text, " ", boxes) if text and boxes else text or boxes
            )

    def _every_value(self, scope: Scope) -> Iterator[Inline]:
        """Yields a line for each value, for a generator that does not say how its results are laid out."""
        for key, value in exported_values(self.batch.plan, scope).items():
            if key != "name" and (text := format_value(scope, value)):
                label = self.game.conventions.capital(key.replace("_", " "))
                yield _labelled(label, self.cache.inline(text, self.generator.place))


def _labelled(name: Inline, text: Inline) -> Inline:
    """Returns a text after its name in bold, which gets a full stop unless it ends in a sign of its own."""
    if not (name and text):
        return text or (name and bold(name))
    return join(bold(join(name, "." if re.search(r"[\w)]$", plain(name)) else "")), " ", text)


def generated_text(batch: Party) -> str:
    """Returns the results as plain text, with a blank line between them."""
    texts = []
    for block in GeneratorComposer(batch).blocks():
        stats = " · ".join(f"{stat.label} {plain(stat.value)}".replace(" ", "\xa0") for stat in block.stats)
        lines = [stats, *(plain(child.text) for child in block.blocks if isinstance(child, prose.Paragraph))]
        wrapped = [
            textwrap.fill(line, _LINE_WIDTH, initial_indent="  ", subsequent_indent="    ") for line in lines if line
        ]
        texts.append("\n".join([plain(block.title), *wrapped]).replace("\xa0", " ") + "\n")
    return "\n".join(texts)
