"""Composes the head of a sheet: the character's name, the lines round it, and the portrait."""

from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.context import SheetContext
from publisher.compose.sheet.gaps import with_gaps
from publisher.compose.sheet.stat_boxes import compose_stat_boxes
from publisher.document.sheet import Masthead
from publisher.engine.blanks import GAP
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.richtext.inline import join, plain
from publisher.richtext.tree import Inline


def compose_masthead(heading: model.Heading, evaluator: Evaluator, context: SheetContext) -> Masthead:
    name = evaluator.text(heading.name)
    captions = tuple(map(evaluator.text, heading.captions)) or (evaluator.cache.game.word("name"),)
    if not context.is_blank:  # only a name that is left for the player needs a caption
        captions = () if name else captions[:1]
    over, under = evaluator.text(heading.over), _text_if_known(heading.under, evaluator, context)
    blanks = compose_stat_boxes(heading.blanks, evaluator)
    if heading.under and context.is_blank and not (under or captions[1:]):
        under = with_gaps(evaluator.text(heading.under) or GAP)  # with no caption, its own words say what to write
    if context.class_name:
        texts = [over, under, *(blank.value for blank in blanks)]
        if not any(context.class_name.casefold() in plain(text).casefold() for text in texts):
            over = join(over, " · " if over else "", context.class_name)
    masthead = Masthead(
        place=context.name_place or heading.place,
        over=over,
        name=name,
        under=under,
        text=_text_if_known(heading.text, evaluator, context),
        blanks=blanks,
        number=context.number,
        captions=captions,
        values=evaluator.varying_texts(heading, name=heading.name, under=heading.under, text=heading.text),
        has_portrait=heading.portrait or heading.picture is not None,
        picture=evaluator.figure(heading.picture, heading.under) if heading.picture else None,
    )
    if context.recorder:
        context.recorder.record_masthead(heading, masthead, evaluator)
    return masthead


def _text_if_known(template: TextTemplate | None, evaluator: Evaluator, context: SheetContext) -> Inline:
    """Fills in a line under the name. A blank sheet has it only if its class decides the whole line."""
    if template is None:
        return ""
    if context.is_blank:
        is_known = context.class_step in template.names and evaluator.scope.knows(template.names)
        return evaluator.text(template) if is_known else ""
    if left_blank := [name for name in template.names if evaluator.scope.get(name) == GAP]:
        evaluator = _with_captioned_gaps(evaluator, left_blank)
    return evaluator.text(template)


def _with_captioned_gaps(evaluator: Evaluator, names: list[str]) -> Evaluator:
    """Returns an evaluator that prints each name as `Look: ____`, since a gap among other words needs a caption."""
    gaps = {name: f"{name.replace('_', ' ').capitalize()}:\xa0{GAP * 9}" for name in names}
    scope = Scope(gaps, evaluator.scope.work_budget, evaluator.scope)
    return Evaluator(evaluator.cache, scope, evaluator.row_place, evaluator.constant_names, evaluator.character)
