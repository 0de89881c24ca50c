"""Draws the opener of a part or a chapter: the large heading, with its number, that starts a page of a long book."""

from typing import NamedTuple

from publisher.document.prose import Section, TitleNumber
from publisher.layout import shapes
from publisher.layout.book.headings import badge_frame, fitted_title
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import EPSILON, Frame, Placed, Rectangle, Shape, aligned, stack
from publisher.layout.page import PageSpec
from publisher.layout.paginate.pagination import FilledPage
from publisher.layout.styles import TextStyle
from publisher.locale.numerals import roman_numeral
from publisher.richtext.tree import Inline

_SMALL_PAGE, _LARGE_PAGE = 30, 47  # ems of the body across the text; between them an opener grows to its full size
_MAX_HEIGHT = 0.45  # of the page's text
_LINES_UNDER = 0.7  # besides the space under any chapter's heading
_BLEED_REACH = 600.0  # which is more than any margin
_MAX_NUMBER_WIDTH = 0.35  # of the page's text
_NUMERAL_LEADING = 0.86  # digits have no descenders
_WORD_SIZE = 1.05  # ems of the body, for the word over a numeral and for a number that is spelt

# These are in ems of the title.
_NUMERAL_SIZE, _NUMBER_GAP, _PADDING, _LINE_GAP, _DIE_SIZE = 2.0, 0.4, 0.45, 0.2, 0.85


class Opener(NamedTuple):
    frame: Frame
    backdrop: Frame | None  # its band, drawn far beyond it, for when it stands at the top of a page


def opener_lines(area: TextArea, section: Section) -> float:
    """Returns how many lines of text a section's opener takes, with the space under it; or 0 if it has none."""
    drawn = opener(area, section) if section.has_opener else None
    return drawn.frame.height / area.leading + 1 if drawn else 0


def opener(area: TextArea, section: Section) -> Opener | None:
    """Returns a heading in its role's style, enlarged as the theme's `openers` say; or None if it is too long."""
    styles, width, role = area.styles, area.full_width, section.role
    look, settings, fill = styles[role], styles.theme.openers, styles.fill(role)
    growth = _growth(area)
    scale = 1 + (settings.size - 1) * growth
    style = styles.text(role, area.body.size * styles.theme.sizes.chapter * scale, styles.leading(role, 1.04))
    padding = styles.padding(role, style.size, _PADDING) if fill else 0
    bleeds = settings.bleed and fill is not None
    inset = 0 if bleeds else padding
    title = area.references.with_page_numbers(section.unnumbered_title, section.place)
    content = _title_with_number(area, section, title, style, width - 2 * inset)
    if section.badge:
        badge = badge_frame(area.typesetter, section.badge, is_a_die=False)
        line = aligned(badge, content.width, badge.height, 0.5 if look.align == "centre" else 0)
        content = stack([content, line], style.size * _LINE_GAP)

    weight, colour = look.rule_weight, styles.rule_colour(role)
    over = weight + style.size * _LINE_GAP if look.rule in ("over", "both") else 0
    under = style.size * _LINE_GAP if look.rule in ("under", "both") and not fill else 0
    height = max(over + content.height + under + 2 * padding, settings.depth * area.height * growth)
    if height > _MAX_HEIGHT * area.height:
        return None

    def band(reach: float) -> list[Shape]:
        """Returns the fill and the rules, reaching this far beyond the top and the sides."""
        rules = [y for y, side in ((weight / 2, "over"), (height - weight / 2, "under")) if look.rule in (side, "both")]
        drawn = shapes.filled(fill, Rectangle(-reach, -reach, width + 2 * reach, height + reach))
        return drawn + [shapes.rule(-reach, y, width + 2 * reach, weight, colour) for y in rules]

    children = [Placed(inset, height - padding - under - content.height, content)]
    frame = Frame(width, height + _LINES_UNDER * area.leading, children, band(padding / 2 if bleeds else 0))
    return Opener(frame, Frame(width, height, shapes=band(_BLEED_REACH)) if bleeds else None)


def backdrop(spec: PageSpec, page: FilledPage, number: int) -> list[Placed]:
    """Returns the bands behind the openers that start a page, cut off at the edges of the paper and its bleed."""
    bleed, bands, y = spec.paper.bleed, list[Placed](), spec.top
    for fragment in page.fragments:
        if page.top or not fragment.backdrop:
            break
        y += fragment.space_before if bands else 0
        bands.insert(0, Placed(bleed + spec.left_margin(number), bleed + y, fragment.backdrop))  # under the one before
        y += fragment.frame.height
    window = Frame(spec.paper.width + 2 * bleed, spec.paper.height + 2 * bleed, bands, is_clipped=True, bleeds=True)
    return [Placed(-bleed, -bleed, window)] if bands else []


def _growth(area: TextArea) -> float:
    """Returns how much of the theme's enlargement and depth a page has room for, from 0 to 1."""
    ems = area.full_width / area.body.size
    return min(max((ems - _SMALL_PAGE) / (_LARGE_PAGE - _SMALL_PAGE), 0), 1)


def _title_with_number(area: TextArea, section: Section, title: Inline, style: TextStyle, width: float) -> Frame:
    """Returns the title with its number over it or beside it. A rule `beside` a title goes beside the number."""
    look, gap = area.styles[section.role], style.size * _NUMBER_GAP
    number = _number(area, section, section.number, style, width) if section.number else None
    if number and area.styles.theme.openers.number == "beside" and look.align == "left" and look.rule != "beside":
        words = fitted_title(area.typesetter, title, style, width - number.width - gap, "left")
        drop = _last_baseline(number) - _last_baseline(words)  # of the words, so that both stand on one line
        children = [Placed(0, max(-drop, 0), number), Placed(number.width + gap, max(drop, 0), words)]
        return Frame(width, max(child.y + child.frame.height for child in children), children)
    lines, x_align = (
        [fitted_title(area.typesetter, title, style, width, look.align)],
        0.5 if look.align == "centre" else 0,
    )
    if look.rule == "beside":
        lines.insert(0, _between_rules(area, section, number or _emblem(area, style), width, gap))
        if look.ornament == "diamonds" and _growth(area) > 0.5:
            lines.append(aligned(_diamonds(area, section, style), width, style.size * _NUMBER_GAP, x_align))
    elif number:
        lines.insert(0, aligned(number, width, number.height, x_align))
    return stack(lines, style.size * _LINE_GAP)


def _last_baseline(frame: Frame) -> float:
    baselines = [child.y + _last_baseline(child.frame) for child in frame.children]
    return max([run.baseline for run in frame.runs] or baselines, default=frame.height)


def _number(area: TextArea, section: Section, number: TitleNumber, title_style: TextStyle, width: float) -> Frame:
    """Returns a number spelt in a small line, or else as a large numeral under any word that the author gave it."""
    typesetter, styles, fill = area.typesetter, area.styles, area.styles.fill(section.role)
    word_style = styles.text("chapter_label", area.body.size * _WORD_SIZE).readable_on(fill)
    if styles.theme.openers.number == "spelt":
        words = _spelt(area, section, number)
        return typesetter.shrink_to_fit(words, word_style, min(typesetter.width(words, word_style) + EPSILON, width))
    style = styles.text("chapter_number", title_style.size * _NUMERAL_SIZE, _NUMERAL_LEADING).readable_on(fill)
    style = style.resized(title_style.size + (style.size - title_style.size) * _growth(area))
    if not number.numeral.isdigit() and len(number.numeral) > 1:  # a word or a Roman numeral would outweigh the title
        style = style.resized(min(style.size, title_style.size)).with_leading(title_style.leading)
    room = min(typesetter.width(number.numeral, style) + EPSILON, width * _MAX_NUMBER_WIDTH)
    numeral = typesetter.shrink_to_fit(number.numeral, style, room)
    return stack([typesetter.line(number.word, word_style), numeral]) if number.word else numeral


def _spelt(area: TextArea, section: Section, number: TitleNumber) -> str:
    """Returns a number as “Chapter Three”, or in Roman numerals if the language's file does not spell it."""
    conventions, numeral = area.typesetter.conventions, number.numeral
    word = number.word or (conventions.words[section.role] if conventions.number_words else "")
    if numeral.isdecimal() and (count := int(numeral)):
        names = conventions.number_words
        numeral = conventions.capital(names[count - 1]) if count <= len(names) else numeral
        numeral = numeral if names else roman_numeral(count)
    return f"{word} {numeral}".strip()


def _emblem(area: TextArea, style: TextStyle) -> Frame:
    """Returns what stands in place of a number: a die, in a theme that has dice over its title."""
    styles = area.styles
    if styles["title"].ornament != "dice":
        return Frame(0, 0)
    return shapes.faceted_die("d20", style.size * _DIE_SIZE, styles.accent, styles.colour("tint"))


def _between_rules(area: TextArea, section: Section, middle: Frame, width: float, gap: float) -> Frame:
    look, gap = area.styles[section.role], gap if middle.width else 0
    x = (width - middle.width) / 2 if look.align == "centre" else 0
    rules = shapes.side_rules(area.styles, section.role, middle.height / 2, x - gap, x + middle.width + gap, width)
    return Frame(width, middle.height, [Placed(x, 0, middle)], rules)


def _diamonds(area: TextArea, section: Section, style: TextStyle) -> Frame:
    """Returns a diamond between two smaller ones, to close the opener."""
    colour, step = area.styles.rule_colour(section.role), style.size / 3
    radii = (step / 6, step / 3.5, step / 6)
    diamonds = [shapes.diamond(step * (index + 0.5), 0, radius, colour) for index, radius in enumerate(radii)]
    return Frame(3 * step, 0, shapes=diamonds)
