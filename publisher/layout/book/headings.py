"""Draws a book's display type: its headings, the captions of its tables, and the title block on its first page."""

from publisher.document.prose import Section, TitleBlock
from publisher.document.tables import Table
from publisher.game.model import Role
from publisher.layout import shapes
from publisher.layout.frame import (
    EPSILON,
    PARAGRAPH,
    Frame,
    Placed,
    Rectangle,
    Shape,
    Tag,
    aligned,
    beside,
    stack,
    tagged,
)
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import FILLED_ROLES, MIN_TYPE_SIZE, Styles, TextStyle
from publisher.richtext.inline import join, strip
from publisher.richtext.tree import Icon, Inline

_TITLE = Tag("title")
_MIN_SCALE = 0.8  # to which a title shrinks before it wraps
_MIN_SCALES = {"section": 0.95, "subsection": 0.95, "minor": 0.95}  # any smaller, and they would pass for a lower rank
_MIN_SIDE_RULE = 30.0  # the length of a rule beside a heading
_DIE_BADGE_ROOM = 30
_MAX_INLINE_ICON = 2.2  # ems; a taller icon stands over a centred heading


def heading(
    typesetter: Typesetter, role: Role, title: Inline, body: TextStyle, width: float, badge: str = "", die: str = ""
) -> Frame:
    """Returns a heading with its role's fill and rules, and with a badge or the name of a die."""
    styles, theme_style = typesetter.styles, typesetter.styles[role]
    align, rule, weight, colour = theme_style.align, theme_style.rule, theme_style.rule_weight, styles.rule_colour(role)
    style, fill = _heading_style(styles, role, body), styles.fill(role) if role in FILLED_ROLES else None
    labels = [badge_frame(typesetter, text, is_a_die) for text, is_a_die in ((die, True), (badge, False)) if text]
    label = beside(labels, 4) if labels[1:] else next(iter(labels), None)
    match title:
        case (Icon() as icon, *rest) if align == "centre" and icon.height > _MAX_INLINE_ICON and rest:
            title = join(icon, "\n", strip(join(*rest)))
    padding = style.size * 0.3 if fill else 0
    room = width - 2 * padding - (label.width + 6 if label else 0)
    text_width = min(typesetter.width(title, style) + EPSILON, room)
    words = fitted_title(typesetter, title, style, text_width, align, _MIN_SCALES.get(role, _MIN_SCALE))
    has_side_rules = rule == "beside" and room - text_width > (2 if align == "centre" else 0.6) * _MIN_SIDE_RULE
    x = padding + ((room - text_width) / 2 if align == "centre" and (has_side_rules or rule != "beside") else 0)
    top = (weight + 3 if rule in ("over", "both") else 0) + padding / 2
    children = [Placed(x, top, words)]
    if label:  # a die follows the words, and a badge stands at the end of the line
        label_x = width - padding - label.width if badge or has_side_rules else x + text_width + 5
        children.append(Placed(label_x, top + (style.leading - label.height) / 2, label))
    height = top + words.height + padding / 2
    drawn = shapes.filled(fill, Rectangle(0, 0, width, height))
    if rule in ("over", "both"):
        drawn.append(shapes.rule(0, weight / 2, width, weight, colour))
    if rule in ("under", "both"):
        drawn.append(shapes.rule(0, height + weight / 2 + (0 if fill else 0.4), width, weight, colour))
        height += weight + 1
    if has_side_rules:
        gap = 12 if theme_style.ornament == "diamonds" else 6
        drawn += shapes.side_rules(styles, role, top + style.leading * 0.56, x - gap, x + text_width + gap, room)
    return Frame(width, height, children, drawn)


def fitted_title(
    typesetter: Typesetter, title: Inline, style: TextStyle, width: float, align: str, min_scale: float = _MIN_SCALE
) -> Frame:
    """Returns a title that wraps only if shrinking to `min_scale` will not keep it on a line, and breaks no word."""
    longest_word = typesetter.longest_word(title, style)
    min_size = min(style.size * min_scale, style.shrunk(longest_word, width).size)
    return typesetter.shrink_to_fit(title, style, width, align, min_size)


def heading_width(typesetter: Typesetter, section: Section, body: TextStyle) -> float:
    """Returns the width that a section's heading needs to stay on one line."""
    style = _heading_style(typesetter.styles, section.role, body)
    return typesetter.width(section.title, style) + (_DIE_BADGE_ROOM if section.die else 0)


def caption(typesetter: Typesetter, table: Table, body: TextStyle, width: float) -> Frame:
    """Returns a table's title, after a picture of the die that is rolled on it."""
    die = _labelled_die(typesetter, table.die) if table.die else None
    style = _caption_style(typesetter.styles, body)
    words = typesetter.paragraph(table.title, style, width - (die.width + 5 if die else 0))
    line = beside([die, words], 5) if die else words
    return Frame(width, line.height + body.leading * typesetter.styles["table_title"].space_after, [Placed(0, 0, line)])


def caption_width(typesetter: Typesetter, table: Table, body: TextStyle) -> float:
    """Returns the width that a table's caption needs to stay on one line."""
    title_width = typesetter.width(table.title, _caption_style(typesetter.styles, body))
    return title_width + (_labelled_die(typesetter, table.die).width + 6 if table.die else 0.1)


def title_block(
    typesetter: Typesetter, block: TitleBlock, body: TextStyle, width: float, contents: Frame | None
) -> Frame:
    """Returns the book's title, subtitle and credit, over any compact list of contents."""
    styles, align = typesetter.styles, typesetter.styles["title"].align
    style = styles.text("title", body.size * styles.theme.sizes.title, 1.04)
    lines = []
    if block.title:
        if styles["title"].ornament == "dice":
            lines.append(_row_of_dice(styles, width))
        lines.append(tagged(typesetter.shrink_to_fit(block.title, style, width, align, style.size * 0.55), _TITLE))
    if block.subtitle:
        subtitle_style = styles.text("subtitle", body.size * 1.3, body.leading / body.size)
        lines.append(tagged(typesetter.paragraph(block.subtitle, subtitle_style, width, align), PARAGRAPH))
    if block.credit:
        credit = typesetter.paragraph(
            block.credit, body, width if align == "left" else min(width, body.size * 40), align
        )
        lines.append(aligned(tagged(credit, PARAGRAPH), width, credit.height + 2, y_align=1))
    if contents:
        height = contents.height + 13
        rules = [shapes.rule(0, y, width, 0.5, styles.accent) for y in (4, height)]
        lines.append(Frame(width, height, [Placed(0, 8.5, contents)], rules))
    return stack(lines, 3)


def _heading_style(styles: Styles, role: Role, body: TextStyle) -> TextStyle:
    sizes = styles.theme.sizes
    scale = {"part": sizes.chapter, "chapter": sizes.chapter, "subsection": 1, "minor": 1}.get(role, sizes.section)
    return styles.text(role, body.size * scale, 1.1 if scale != 1 else body.leading / body.size)


def _caption_style(styles: Styles, body: TextStyle) -> TextStyle:
    return styles.text("table_title", body.size * 0.88, 1.25)


def badge_frame(typesetter: Typesetter, text: str, is_a_die: bool) -> Frame:
    styles, style = typesetter.styles, typesetter.styles.label(7.5)
    words = typesetter.line(text, style.with_font(capitals="none", tracking=0) if is_a_die else style)
    width, height = (words.width + 7, 10) if is_a_die else (words.width + 11, 12)
    pill = shapes.rounded_rectangle(0, 0, width, height, 2.5 if is_a_die else 6)
    return aligned(words, width, height, shapes=[Shape([pill], 0.7, styles.accent, styles.colour("tint"))])


def _labelled_die(typesetter: Typesetter, die: str) -> Frame:
    """Returns the die's outline with its name inside. Other rolls, such as 2d6, get a plain lozenge."""
    style = typesetter.styles.text("label", MIN_TYPE_SIZE, 1).with_font(capitals="none", tracking=0)
    name, standard_name, size = typesetter.line(die, style), shapes.standard_die_name(die), 19
    outline = shapes.die_outline(standard_name, size) if name.width < size * 0.86 else None
    width = size if outline else max(size, name.width + 8)
    top = (size - name.height) / 2 + (size * 0.17 if outline and standard_name == "d4" else 0)  # a triangle is wide low
    outline = outline or shapes.rounded_rectangle(1.5, 1.5, width - 3, size - 3, 2.5)
    border = Shape([outline], 0.8, typesetter.styles.accent, typesetter.styles.colour("paper"))
    return Frame(width, size, [Placed((width - name.width) / 2, top, name)], [border])


def _row_of_dice(styles: Styles, width: float) -> Frame:
    """Returns the standard dice in a row, with a double rule on each side."""
    side, tint = min(24, width / 8), styles.colour("tint")
    dice = beside([shapes.faceted_die(die, side, styles.accent, tint) for die in shapes.STANDARD_DICE], side * 3 / 8)
    rule_width = (width - dice.width) / 2 - 12
    rules = [
        shapes.rule(x, y, rule_width, weight, styles.accent)
        for x in (0, width - rule_width)
        for y, weight in ((11, 1.6), (14, 0.4))
        if rule_width > 0
    ]
    return aligned(dice, width, dice.height, shapes=rules)
