"""The book's display type: its opening, headings and table captions."""

from publisher.document.prose import Section, TitleBlock
from publisher.document.tables import Table
from publisher.game.model import Role
from publisher.layout import shapes
from publisher.layout.frame import PARAGRAPH, Frame, Placed, Rectangle, Shape, Tag, beside, stack, tagged, within
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import SMALLEST, WHITE, Styles, TextStyle
from publisher.richtext.inline import join, strip
from publisher.richtext.tree import Icon, Inline

_TITLE = Tag("title")
_LEAST_FLANK = 30.0
_ROOM_FOR_A_DIE = 30
_EMBLEM = 2.2  # ems; a taller icon stands over a centred heading
_RANKS = ("part", "chapter", "section", "subsection", "minor")


def _style_of(styles: Styles, role: Role, body: TextStyle) -> TextStyle:
    sizes = styles.theme.sizes
    scale = {"part": sizes.chapter, "chapter": sizes.chapter, "subsection": 1, "minor": 1}.get(role, sizes.section)
    return styles.text(role, body.size * scale, 1.1 if scale != 1 else body.leading / body.size)


def natural_width(typesetter: Typesetter, section: Section, body: TextStyle) -> float:
    return typesetter.width(section.title, _style_of(typesetter.styles, section.role, body)) + (
        _ROOM_FOR_A_DIE if section.die else 0
    )


def heading(
    typesetter: Typesetter, role: Role, title: Inline, body: TextStyle, width: float, badge: str = "", die: str = ""
) -> Frame:
    styles, own, ink = typesetter.styles, typesetter.styles[role], typesetter.styles.ink(role)
    style, fill = _style_of(styles, role, body), styles.fill(role) if role in _RANKS else None
    label = _badge(typesetter, badge or die, is_a_die=not badge) if badge or die else None
    match title:
        case (Icon() as emblem, *rest) if own.align == "centre" and emblem.height > _EMBLEM and rest:
            title = join(emblem, "\n", strip(join(*rest)))
    pad = style.size * 0.3 if fill else 0
    room = width - 2 * pad - (label.width + 6 if label else 0)
    used = min(typesetter.width(title, style) + 0.01, room)
    words = typesetter.fitted(title, style, used, own.align, style.size * 0.8)
    has_flanks = own.rule == "beside" and room - used > (2 if own.align == "centre" else 0.6) * _LEAST_FLANK
    x = pad + ((room - used) / 2 if own.align == "centre" and (has_flanks or own.rule != "beside") else 0)
    top = (own.rule_weight + 3 if own.rule in ("over", "both") else 0) + pad / 2
    children = [Placed(x, top, words)]
    if label:  # a die follows the words, and a badge stands at the end of the line
        end = width - pad - label.width if badge or has_flanks else x + used + 5
        children.append(Placed(end, top + (style.leading - label.height) / 2, label))
    height = top + words.height + pad / 2
    drawn = shapes.filled(fill, Rectangle(0, 0, width, height))
    if own.rule in ("over", "both"):
        drawn.append(shapes.rule(0, own.rule_weight / 2, width, own.rule_weight, ink))
    if own.rule in ("under", "both"):
        drawn.append(shapes.rule(0, height + own.rule_weight / 2 + (0 if fill else 0.4), width, own.rule_weight, ink))
        height += own.rule_weight + 1
    if has_flanks:
        middle, clear = top + style.leading * 0.56, 12 if own.ornament == "diamonds" else 6
        for start, end, tip in ((0, x - clear, x - clear), (x + used + clear, room, x + used + clear)):
            if end > start and own.ornament == "diamonds":
                drawn += [shapes.rule(start, middle - 1.3, end - start, own.rule_weight, ink)]
                drawn += [shapes.rule(start, middle + 1.3, end - start, 0.4, ink), shapes.diamond(tip, middle, 4, ink)]
            elif end > start:
                drawn.append(shapes.rule(start, middle, end - start, own.rule_weight, ink))
    return Frame(width, height, children, drawn)


def _badge(typesetter: Typesetter, text: str, is_a_die: bool) -> Frame:
    styles, style = typesetter.styles, typesetter.styles.label(7.5)
    words = typesetter.line(text, style.with_font(capitals="none", tracking=0) if is_a_die else style)
    width, height = (words.width + 7, 10) if is_a_die else (words.width + 11, 12)
    pill = shapes.rounded(0, 0, width, height, 2.5 if is_a_die else 6)
    return within(words, width, height, shapes=[Shape([pill], 0.7, styles.accent, styles.colour("tint"))])


def _named_die(typesetter: Typesetter, die: str) -> Frame:
    """The die's outline with its name inside. Other rolls, such as 2d6, get a plain lozenge."""
    style = typesetter.styles.text("label", SMALLEST, 1).with_font(capitals="none", tracking=0)
    name, standard, size = typesetter.line(die, style), shapes.standard_name(die), 19
    outline = shapes.die_outline(standard, size) if name.width < size * 0.86 else None
    width = size if outline else max(size, name.width + 8)
    down = (size - name.height) / 2 + (size * 0.17 if outline and standard == "d4" else 0)
    border = Shape(
        [outline or shapes.rounded(1.5, 1.5, width - 3, size - 3, 2.5)], 0.8, typesetter.styles.accent, WHITE
    )
    return Frame(width, size, [Placed((width - name.width) / 2, down, name)], [border])


def _caption_style(styles: Styles, body: TextStyle) -> TextStyle:
    return styles.text("table_title", body.size * 0.88, 1.25)


def caption_width(typesetter: Typesetter, table: Table, body: TextStyle) -> float:
    style = _caption_style(typesetter.styles, body)
    return typesetter.width(table.title, style) + (_named_die(typesetter, table.die).width + 6 if table.die else 0.1)


def caption(typesetter: Typesetter, table: Table, body: TextStyle, width: float) -> Frame:
    die = _named_die(typesetter, table.die) if table.die else None
    style = _caption_style(typesetter.styles, body)
    words = typesetter.paragraph(table.title, style, width - (die.width + 5 if die else 0))
    line = beside([die, words], 5) if die else words
    return Frame(width, line.height + 2, [Placed(0, 0, line)])


def opening(typesetter: Typesetter, block: TitleBlock, body: TextStyle, width: float, contents: Frame | None) -> Frame:
    styles, own = typesetter.styles, typesetter.styles["title"]
    style = styles.text("title", body.size * styles.theme.sizes.title, 1.04)
    lines = []
    if block.title:
        lines.append(tagged(typesetter.fitted(block.title, style, width, own.align, style.size * 0.55), _TITLE))
    if own.ornament == "dice" and block.title:
        side, tint = min(24, width / 8), styles.colour("tint")
        dice = beside(
            [shapes.faceted_die(die, side, styles.accent, tint) for die in shapes.STANDARD_DICE], side * 3 / 8
        )
        reach = (width - dice.width) / 2 - 12
        rules = [
            shapes.rule(x, y, reach, weight, styles.accent)
            for x in (0, width - reach)
            for y, weight in ((11, 1.6), (14, 0.4))
            if reach > 0
        ]
        lines.insert(0, within(dice, width, dice.height, shapes=rules))
    if block.subtitle:
        subtitle = styles.text("subtitle", body.size * 1.3, body.leading / body.size)
        lines.append(tagged(typesetter.paragraph(block.subtitle, subtitle, width, own.align), PARAGRAPH))
    if block.credit:
        credit = typesetter.paragraph(
            block.credit, body, width if own.align == "left" else min(width, body.size * 40), own.align
        )
        lines.append(within(tagged(credit, PARAGRAPH), width, credit.height + 2, down=1))
    if contents:
        height = contents.height + 13
        rules = [shapes.rule(0, y, width, 0.5, styles.accent) for y in (4, height)]
        lines.append(Frame(width, height, [Placed(0, 8.5, contents)], rules))
    return stack(lines, 3)
