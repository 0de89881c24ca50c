"""Works out the gap between two of a book's blocks, from the space that the theme gives each one's role."""

from typing import NamedTuple

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.game.model import Style
from publisher.layout.book.box_borders import BoxBorder
from publisher.layout.book.named_entries import named_entry
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.text_area import TextArea
from publisher.richtext.inline import plain, stands_apart

_PARAGRAPH_SPACE = 0.5  # lines, over a paragraph that no indent marks, unless `body` has a space of its own
_SHARED_PADDING = 0.6  # of that under a box's text, which the eye takes for part of the gap over a heading
_STEP_PADDING = 0.4  # ems, between numbered steps


class _Spaces(NamedTuple):
    """The space that a block asks for above and below it, in lines."""

    before: float = 0
    after: float = 0


def gap_between(previous: OutlineItem | None, item: OutlineItem, area: TextArea) -> float:
    """Returns the gap over a block in points: the larger of the two blocks' spaces, but under a heading only its own.

    A list's spaces are those of `bullet`. Its items are parted by that role's padding.
    """
    bullet = area.styles["bullet"]
    if previous and isinstance(previous.block, prose.Section | prose.Term):
        return area.space(_spaces(previous, area).after)
    if previous and item.is_first_of_list and area.is_main_text and named_entry(previous):
        return area.space(bullet.space_before)  # the list is part of the entry
    lines = [_spaces(item, area).before]
    if item.is_first_of_list:
        lines += [bullet.space_before, 0 if area.is_main_text else _spaces_of_prose(area, is_indented=False).before]
    if previous:
        lines.append(_spaces(previous, area).after)
        if previous.is_in_a_list and (item.is_first_of_list or not item.is_in_a_list):
            lines += [bullet.space_after, area.styles["body"].space_after]
    is_a_step = item.bullet is not None and area.has_steps and item.bullet.is_numbered
    is_padded = is_a_step or (item.bullet is not None and not item.is_first_of_list)
    padding = area.styles.padding("bullet", area.body.size, _STEP_PADDING if is_a_step else 0) if is_padded else 0
    if previous and isinstance(previous.block, prose.Aside) and isinstance(item.block, prose.Section):
        over_heading = area.space(lines[0]) - _SHARED_PADDING * _padding_under(previous.block, area)
        return max(over_heading, area.space(max(lines[1:])))
    return max(area.space(max(lines)), padding)


def space_after(item: OutlineItem, area: TextArea) -> float:
    """Returns the space in points that a block needs below it, wherever it floats to."""
    return area.space(_spaces(item, area).after)


def _padding_under(box: prose.Aside, area: TextArea) -> float:
    styles = area.styles.with_style(box.role, area.styles.box(box.role, box.name))
    return BoxBorder(styles, box.role, area.body.size, bool(box.title), box.is_compact).bottom


def _spaces(item: OutlineItem, area: TextArea) -> _Spaces:
    styles = area.styles
    match block := item.block:
        case prose.Paragraph(is_back_link=True):
            return _Spaces()
        case prose.Paragraph() if item.bullet:
            return _Spaces()
        case prose.Paragraph():
            spaces = _spaces_of_prose(area, is_indented=may_be_indented(block, area))
            if item.is_in_a_list:
                return _Spaces(before=max(spaces))
            if area.is_main_text and (entry := named_entry(item)):
                return _Spaces(max(*spaces, styles[entry.role].space_before), max(spaces))
            has_usual_spaces = not any(_spaces_of(styles["body"]))
            return spaces._replace(after=spaces.before) if has_usual_spaces and is_typed_in_lines(block) else spaces
        case prose.Term():
            return _spaces_of_prose(area, is_indented=False)._replace(after=0)
        case prose.Section():
            return _spaces_of(styles[block.role])
        case prose.Aside():
            return _spaces_of(styles.box(block.role, block.name))
        case Table():
            spaces = _spaces_of(styles["table"])
            return spaces._replace(before=max(spaces.before, styles["table_title"].space_before if block.title else 0))
        case Figure() | prose.Break():
            return _spaces_of(styles["picture"])
        case prose.Verbatim():
            return _spaces_of(styles["verbatim"])
        case prose.Note():
            return _spaces_of(styles["footnote"])
        case prose.TitleBlock():
            return _spaces_of(styles["title"])
    return _Spaces()


def is_typed_in_lines(paragraph: prose.Paragraph) -> bool:
    """Tells whether a paragraph is a block of lines, such as verse or stats, which has space on both sides."""
    return "\n" in plain(paragraph.text)


def may_be_indented(paragraph: prose.Paragraph, area: TextArea) -> bool:
    """Tells whether an indent, rather than a space, parts a paragraph from one before it."""
    is_apart = stands_apart(paragraph.text) or bool(paragraph.align)
    return area.is_main_text and area.styles.theme.paragraphs == "indent" and not is_apart


def _spaces_of_prose(area: TextArea, is_indented: bool) -> _Spaces:
    spaces = _spaces_of(area.styles["body"])
    return spaces if any(spaces) or is_indented else _Spaces(_PARAGRAPH_SPACE)


def _spaces_of(style: Style) -> _Spaces:
    return _Spaces(style.space_before, style.space_after)
