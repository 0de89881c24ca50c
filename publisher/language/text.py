"""A line of Markdown with `{{ formulas }}` in it: a label, a table cell, an entry on a sheet."""

import re
from functools import cached_property
from typing import Any

from publisher.errors import Fault, Place, Problem, quote
from publisher.language import markup
from publisher.language.conventions import Conventions
from publisher.language.dialect import NO_GAME, Dialect
from publisher.language.formula import Formula
from publisher.language.rewriting import Rewriting
from publisher.language.scope import Scope
from publisher.language.values import Late, Row

BRACES = re.compile(r"\{\{((?:(?!\{\{).)*?)\}\}", re.DOTALL)
_MAY_LOSE_A_FORMULA = re.compile(r"\]\(|\[\[|<[\w!]|%%|\n|\{[:#.]")
_IN_AN_ADDRESS = re.compile(f"{markup.LINK}[^{markup.LINK_TEXT}]*{markup.SLOT}")
_MARKDOWN = re.compile(r"[*`\\^]|\][({]|\[\[|\b_|<[\w/!]|&#?\w+;|~~|==|%%|\{[:#.]")
_MAY_NEED_A_WARNING = re.compile(r"<[A-Za-z/!]|%%|\{[:#.]|\$[\w\\[].*[$\]]|\[\^|:[a-z][\w-]+:")
_BLOCKS = re.compile(r"^ *(?:[-#>|:]|\+(?!\S)|\d+[.)])|  $", re.MULTILINE)
_FILLING_IN = 10  # steps of work
_NOT_FOR_JOINING = re.compile("://|[^\0-~¡-¬®-ɏ‐-‧−]")  # an address, or more than Latin letters and their punctuation


def _gap(formula: str) -> str:
    """A count keeps its noun: `____ rounds`."""
    counted = re.fullmatch(r"\W*plural\([^,]+, *'([^']+)'\)\W*", formula)
    return f"____ {counted[1]}s" if counted else "____"


def style(text: str, conventions: Conventions) -> str:
    """Markdown into styled text. Its parser is slow to import, and most texts have no need of it."""
    if "\n" not in text and not _MARKDOWN.search(text):
        return conventions.typeset(text)
    if not (_MARKDOWN.search(text) or _BLOCKS.search(text) or _NOT_FOR_JOINING.search(text)):
        paragraphs = re.split(r"\n\s*\n", text.strip())
        return markup.opener().join(conventions.typeset(" ".join(one.split())) for one in paragraphs)
    from publisher.language.markdown.parsing import styled

    return styled(text, conventions)


def markdown_warnings(text: str, place: Place | None, conventions: Conventions) -> list[Problem]:
    """Names what is left out or not understood in a text that is not prose, such as a cell or an entry on a sheet."""
    if not _MAY_NEED_A_WARNING.search(text):
        return []
    from publisher.language.markdown.parsing import parse_text

    notices = parse_text(text, conventions).notices
    return [Problem(place, notice.message.replace(markup.SLOT, "…"), notice.cure) for notice in notices]


def _slotted(text: str) -> tuple[str, list[str]]:
    slotted = BRACES.sub(markup.SLOT, text) if text.count("{{") == text.count("}}") else text
    if "{{" in slotted:
        raise Fault(f"{quote(text)} opens a formula that it does not close.", "Match each {{ with a }}.")
    if "{%" in slotted:
        raise Fault("{% tags %} work only in the book's prose.", "Here, use `when:` or {{ 'a' if test else 'b' }}.")
    return slotted, BRACES.findall(text) if markup.SLOT in slotted else []


class Text(Formula):
    """The Markdown is read before the formulas are filled in, so their values are never taken for markup."""

    def __init__(self, text: str, place: Place | None = None, dialect: Dialect = NO_GAME) -> None:
        dialect = dialect.at(place)
        slotted, formulas = _slotted(text) if dialect.has_formulas else (text, [])
        self._prepare(text, place, dialect, [Rewriting(formula, dialect) for formula in formulas])
        self._slotted = slotted
        # Otherwise the Markdown waits, since most commands never need its parser.
        if formulas and _MAY_LOSE_A_FORMULA.search(slotted):
            styled = markup.SLOT.join(self.words)
            if len(self.words) != len(formulas) + 1 or _IN_AN_ADDRESS.search(styled):
                raise Fault(f"{quote(text)} has a formula in an address, a tag or a comment.", "Write that part out.")
        if not formulas:
            self._function = lambda _: self.words[0]

    @cached_property
    def fixed(self) -> str | None:
        """What it always says, if it has no formulas."""
        return None if self.rewritings else self.words[0]

    @cached_property
    def words(self) -> list[str]:
        """What stands between the formulas."""
        return style(self._slotted, self.dialect.conventions).split(markup.SLOT)

    @property
    def warnings(self) -> list[Problem]:
        """What its Markdown leaves out, or holds and is not understood."""
        return markdown_warnings(self._slotted, self.place, self.dialect.conventions)

    @property
    def plain_words(self) -> str:
        """Without its styles or formulas, for where there is nothing to fill them in from."""
        return markup.plain(" ".join(self.words))

    def source(self) -> str:
        show = "show(scope, {})" if len(self.rewritings) < 3 else "bounded(scope, show(scope, {}))"
        values = [show.format(one.source) for one in self.rewritings]
        pairs = zip(map(repr, self.words), [*values, "''"], strict=True)
        parts = [part for pair in pairs for part in pair if part != "''"] or ["''"]
        return f"({' + '.join(parts)})" if len(values) < 2 else f"bounded(scope, ''.join([{', '.join(parts)}]))"

    def blanked(self, known: Scope) -> str:
        """For a blank sheet: a gap for whatever is not known, or nothing at all if the gap is all that it says."""
        if known.knows(self.names):
            return self.evaluate(known)  # type: ignore[no-any-return]
        if not re.search(r"[^\W\d]{2}", "".join(self.words)):
            return ""
        slots = [Text(f"{{{{{formula.text}}}}}", self.place, self.dialect) for formula in self.rewritings]
        values = [slot.evaluate(known) if known.knows(slot.names) else _gap(slot.text) for slot in slots]
        return re.sub("_{5,}", "____", "".join(a + b for a, b in zip(self.words, [*values, ""], strict=True)))


class CellText(Late):
    """A table's text with formulas in it. They see its row as `it`, and the character or book that it is shown for."""

    def __init__(self, text: Text, row: Row, owner: Scope | None = None) -> None:
        self.text, self.row, self.owner = text, row, owner

    def bound_to(self, owner: Scope) -> "CellText":
        return CellText(self.text, self.row, owner)

    def render(self, scope: Scope) -> str:
        return self._filled_in(self.text, scope, {})

    def _filled_in(self, text: Text, scope: Scope, names: dict[str, Any]) -> str:
        scope.spend(_FILLING_IN)
        owner = scope.root if self.owner is None else self.owner
        inner = Scope({"it": self.row, **names}, scope.allowance, owner)
        return text.blanked(inner) if owner.is_blank else text.evaluate(inner)

    def __str__(self) -> str:
        return self.text.text
