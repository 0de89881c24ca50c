"""A generator's things as compact blocks, for print or as plain text."""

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

_WIDTH = 100
_TICK_BOX = "☐"


class GeneratorComposer:
    def __init__(self, batch: Party) -> None:
        self.batch, self.game, self.cache = batch, batch.game, DocumentCache(batch.game)
        self.generator = batch.game.generators[batch.plan.name]

    def section(self) -> prose.Section:
        """All of them under the generator's title and note."""
        game, generator = self.game, self.generator
        fill = Evaluator(self.cache, Scope(game.names(self.batch.options), WorkBudget()))
        title = fill.text(generator.title) or game.conventions.capital(self.batch.plan.name.replace("_", " "))
        note = [prose.Paragraph(generator.place, fill.text(generator.note))] if generator.note else []
        return prose.Section(generator.place, "chapter", title, (*note, *self.blocks()))

    def blocks(self) -> Iterator[prose.Aside]:
        try:
            yield from map(self._block, self.batch.characters)
        except Fault as fault:
            raise fault.at(self.generator.place) from None

    def _block(self, thing: Character) -> prose.Aside:
        block, fill = self.generator.block, Evaluator(self.cache, thing.scope())
        place = block.place if block else self.generator.place
        title = (block and fill.text(block.title)) or thing.name
        typeset = self.game.conventions.typeset
        stats = (
            [prose.Stat(place, typeset(label), fill.text(one)) for label, one in block.stats.items()] if block else []
        )
        lines = self._lines(block, fill) if block else self._every_value(fill.scope)
        body = tuple(prose.Paragraph(place, line) for line in lines if line)
        return prose.Aside(place, "statblock", title, body, "", tuple(one for one in stats if one.value), 0, True)

    def _lines(self, block: model.GeneratorBlock, fill: Evaluator) -> Iterator[Inline]:
        yield fill.text(block.text)
        for entry, own in fill.visible_parts(block.entries):
            text, boxes = own.text(entry.text), _TICK_BOX * own.count(entry.boxes)
            yield _named(own.text(entry.name), join(text, " ", boxes) if text and boxes else text or boxes)

    def _every_value(self, scope: Scope) -> Iterator[Inline]:
        for key, value in exported_values(self.batch.plan, scope).items():
            if key != "name" and (text := format_value(scope, value)):
                label = self.game.conventions.capital(key.replace("_", " "))
                yield _named(label, self.cache.inline(text, self.generator.place))


def _named(name: Inline, text: Inline) -> Inline:
    if not (name and text):
        return text or (name and bold(name))
    return join(bold(join(name, "." if re.search(r"[\w)]$", plain(name)) else "")), " ", text)


def generated_text(batch: Party) -> str:
    texts = []
    for block in GeneratorComposer(batch).blocks():
        stats = " · ".join(f"{stat.label} {plain(stat.value)}".replace(" ", "\xa0") for stat in block.stats)
        lines = [stats, *(plain(one.text) for one in block.blocks if isinstance(one, prose.Paragraph))]
        wrapped = [textwrap.fill(line, _WIDTH, initial_indent="  ", subsequent_indent="    ") for line in lines if line]
        texts.append("\n".join([plain(block.title), *wrapped]).replace("\xa0", " ") + "\n")
    return "\n".join(texts)
