"""The type of a key that names a picture's file, with formulas in the name if the author likes."""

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
    """A file name such as `art/{{ class.id }}.svg`. One with no formula is looked for as the game loads."""

    def __init__(self, text: str, place: Place, formula_context: FormulaContext) -> None:
        super().__init__(text, place, formula_context)
        self.picture = None if self.expressions else Picture(text, place, is_lazy=True)

    def file(self, scope: Scope) -> str:
        """Returns the file's name. It is empty if the formulas give nothing, or are about an absent character."""
        file = plain(self.evaluate(scope)).strip() if scope.knows(self.names) else ""
        return "" if file == plain(self.template).strip() else file

    @cached_property
    def template(self) -> Inline:
        """Returns the name as it is typed, with slots for its formulas, since it is not Markdown."""
        return with_slots(self._markdown)
