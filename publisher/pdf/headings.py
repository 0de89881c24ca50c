"""The book's display type: its opening, headings, table captions and running foot."""

from publisher.language import markup
from publisher.pdf import blocks, shapes
from publisher.pdf.box import Box, Destination, Part, beside, marked, picture_box, stack, within
from publisher.pdf.text import SOFT, Setter, Style, capitals, label_style


def heading(setter: Setter, block: blocks.Heading, body: Style, width: float, boxed: bool = False) -> Box:
    sizes, ornament = setter.theme.sizes, setter.theme.ornament
    size = body.size * {1: sizes.chapter, 2: sizes.section}.get(block.level, 1)
    style = Style("display", size, size * 1.1, setter.accent) if block.level < 3 else body._replace(bold=True)
    badge = _badge(setter, block.badge) if block.badge else None
    room = width - (badge.width + 6 if badge else 0)
    used = min(setter.width(block.text, style) + 0.01, room)
    words = setter.fitted(block.text, style, used, smallest=size * 0.8)
    parts: list[Part] = [(0, 0, words)]
    height, ink = words.height, ""
    if badge:
        parts.append((width - badge.width, (style.leading - badge.height) / 2, badge))
    if block.level == 1 and ornament == "dice":
        middle = style.leading * 0.56
        if width - used > 70:
            parts = [((width - used) / 2, 0, words)]
            reach = (width - used) / 2 - 12
            for start, tip in ((0.0, reach), (width - reach, width - reach)):
                ink += shapes.rule(start, middle - 1.3, reach, 1.1, setter.accent)
                ink += shapes.rule(start, middle + 1.3, reach, 0.4, setter.accent)
                ink += shapes.diamond(tip, middle, 4, setter.accent)
    elif block.level == 1 and ornament == "bars":
        parts = [(x, y + 6, box) for x, y, box in parts]
        height, ink = height + 6, shapes.rule(0, 1.5, width, 3, setter.accent)
    elif block.level == 1 or (block.level == 2 and ornament == "dice" and not boxed):
        weight = 1 if block.level == 1 else 0.4
        height, ink = height + 2, shapes.rule(0, height + 0.8, width, weight, setter.accent)
    box = Box(width, height, parts, ink)
    return marked(box, Destination(block.anchor, markup.plain(block.text), block.level - 1)) if block.anchor else box


def _badge(setter: Setter, text: str) -> Box:
    words = setter.line(capitals(text), label_style(7.5))
    width = words.width + 11
    return within(
        words, width, 12, ink=shapes.paint(shapes.rounded(0, 0, width, 12, 6), 0.9, shapes.TINT, setter.accent)
    )


def caption(setter: Setter, table: blocks.Table, body: Style, width: float) -> Box:
    die = shapes.named_die(setter, table.die) if table.die else None
    words = setter.paragraph(
        capitals(table.title), label_style(body.size * 0.88, setter.accent), width - (die.width + 5 if die else 0)
    )
    line = beside([die, words], 5) if die else words
    return Box(width, line.height + 2, [(0, 0, line)])


def opening(setter: Setter, block: blocks.Opening, body: Style, width: float, contents: Box | None) -> Box:
    theme = setter.theme
    align = "left" if theme.ornament == "bars" else "centre"
    size = body.size * theme.sizes.title
    lines = [setter.fitted(block.title, Style("display", size, size * 1.04, setter.accent), width, align, size * 0.55)]
    if theme.ornament == "dice":
        dice = beside([shapes.faceted_die(die, 24, setter.accent) for die in shapes.STANDARD_DICE], 9)
        reach = (width - dice.width) / 2 - 12
        ink = "".join(
            shapes.rule(x, y, reach, weight, setter.accent)
            for x in (0, width - reach)
            for y, weight in ((11, 1.6), (14, 0.4))
        )
        lines.insert(0, within(dice, width, dice.height, ink=ink))
    if block.subtitle:
        lines.append(
            setter.paragraph(block.subtitle, body.resized(body.size * 1.3)._replace(italic=True), width, align)
        )
    if block.credit:
        credit = setter.paragraph(block.credit, body, width if align == "left" else min(width, body.size * 40), align)
        lines.append(within(credit, width, credit.height + 2, down=1))
    if contents:
        height = contents.height + 13
        ink = shapes.rule(0, 4, width, 0.5, setter.accent) + shapes.rule(0, height, width, 0.5, setter.accent)
        lines.append(Box(width, height, [(0, 8.5, contents)], ink))
    return stack(lines, 3)


def cover(
    setter: Setter, figure: blocks.Figure, block: blocks.Opening, body: Style, width: float, height: float
) -> Box:
    title = opening(setter, block, body, width, None)
    picture = picture_box(figure.picture, width, max(height - title.height - 24, 40))
    return within(stack([title, within(picture, width, picture.height)], 24), width, height, down=0.4)


def running_foot(setter: Setter, title: str, chapter: str, number: int, width: float) -> Box:
    style = label_style(7.5, SOFT)
    folio = setter.line(str(number), Style("number", 10, 12))
    room = (width - folio.width) / 2 - 24
    parts: list[Part] = [((width - folio.width) / 2, 3, folio)]
    for x, text, align in ((0, title, "left"), (width - room, chapter, "right")):
        words = capitals(text).replace("\n", " ")[:120]
        while setter.width(words, style) > room:  # the heading itself is on the page in full
            words = words[:-2].rstrip() + "…"
        parts.append((x, 5, setter.paragraph(words, style, room, align)))
    ink = shapes.rule(0, 0, width)
    if setter.theme.ornament == "dice":
        ink += "".join(
            shapes.diamond(width / 2 + side * (folio.width / 2 + 8), 9, 2, setter.accent) for side in (-1, 1)
        )
    return Box(width, 15, parts, ink)
