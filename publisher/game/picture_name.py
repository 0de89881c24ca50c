"""A picture's file name, which may have formulas in it."""

from functools import cached_property

from publisher.errors import Place
from publisher.formula.context import FormulaContext
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.media.assets import Picture
from publisher.richtext.inline import plain
from publisher.richtext.slots import with_slots
from publisher.richtext.tree import Inline


class PictureName(TextTemplate):
    """`art/{{ class.id }}.svg`. One with no formula is looked for at once."""

    def __init__(self, text: str, place: Place, formula_context: FormulaContext) -> None:
        super().__init__(text, place, formula_context)
        self.picture = None if self.expressions else Picture(text, place, is_lazy=True)

    def file(self, scope: Scope) -> str:
        """Empty if its formulas give nothing, or are about a character who is not there."""
        file = plain(self.evaluate(scope)).strip() if scope.knows(self.names) else ""
        return "" if file == plain(self.template).strip() else file

    @cached_property
    def template(self) -> Inline:
        """Its words as they are typed, since they are not Markdown."""
        return with_slots(self._markdown)
