"""Finds what an SVG's `<style>` rules and `style` attributes declare for each element."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

import tinycss2

from publisher import limits
from publisher.errors import quote
from publisher.media.svg.budget import OUTSIDE_STYLE_SHEET, SvgBudget
from publisher.media.svg.feature_checker import may_matter
from publisher.media.svg.properties import LONGEST_VALUE, Properties

_HARMLESS_AT_RULES = ("font-face", "keyframes", "charset", "namespace", "page")  # or warned of where they are used
_WIDE_COLOURS = ("color(", "lab(", "lch(", "oklab(", "oklch(")
_FONT_SHORTHAND = re.compile(r"(.*?)(?<![\w.])([\d.]++(?:[a-z]++|%))(?:\s*+/\s*+\S++)?\s++(.++)")
_COMPOUND_SELECTOR = re.compile(r"(?:\*|[\w-]++)?(?:[.#][\w-]++|:root)*+")


class _Declarations(NamedTuple):
    normal: Properties
    important: Properties


class Css:
    """This class holds the CSS of one file. It knows selectors by tag, class, id, child and descendant."""

    def __init__(self, root: Element, parents: Mapping[Element, Element], budget: SvgBudget) -> None:
        self.root, self.parents, self.budget = root, parents, budget
        self._declarations = cache(self._parse_declarations)
        self._matched: dict[Element, list[_Declarations]] = defaultdict(list)
        self._elements_by_selector: dict[str, set[Element]] = defaultdict(set)  # by `tag`, `.class` and `#id`
        if any(sheet.get("media", "all") not in ("all", "") for sheet in root.iter("style")):
            budget.warn("has styles for certain media, which are used whatever those are")
        if sheets := ["".join(sheet.itertext()) for sheet in root.iter("style")]:
            self._match_rules("\n".join(sheets))

    def of(self, element: Element) -> Properties:
        """Returns the properties that win the cascade for an element."""
        declarations = [*self._matched.get(element, ()), self._declarations(element.get("style", ""))]
        in_order = [block.normal for block in declarations] + [block.important for block in declarations]
        self.budget.add_segments(len(declarations) - 1 + sum(map(len, in_order)) // 20)
        return {name: value for properties in in_order for name, value in properties.items()}

    def _check_length(self, css: str) -> None:
        self.budget.add_segments(len(css) // 8)
        if len(css) > limits.SVG_STYLE_LENGTH:
            raise self.budget.error(f"has over {limits.SVG_STYLE_LENGTH:,} characters of styles in one place")

    def _parse_declarations(self, css: str) -> _Declarations:
        self._check_length(css)
        normal: dict[str, str] = {}
        important: dict[str, str] = {}
        for item in tinycss2.parse_blocks_contents(css, skip_comments=True):
            if item.type == "declaration":
                value = tinycss2.serialize(item.value).strip()[:LONGEST_VALUE]
                properties = important if item.important else normal
                # Figma follows each colour with one in a wider space, for programs that know it.
                if not (value.startswith(_WIDE_COLOURS) and item.lower_name in properties):
                    properties.update(_expand_shorthand(item.lower_name, value))
            elif item.type in ("qualified-rule", "at-rule"):
                self.budget.warn("has styles within styles, which are left out")
        return _Declarations(normal, important)

    def _match_rules(self, css: str) -> None:
        css = re.sub(r"data:[\w/+;=-]{0,80},[\w+/=]++", "", css)  # embedded fonts are large, and are not used
        self._check_length(css)
        for element in self.root.iter():
            classes = [f".{name}" for name in element.get("class", "").split()]
            self.budget.add_segments(len(classes))
            for name in ("*", element.tag, f"#{element.get('id')}", *classes):
                self._elements_by_selector[name].add(element)
        self._elements_by_selector[":root"] = {self.root}
        for selector, declarations in sorted(self._rules(css), key=lambda rule: _specificity(rule[0])):
            for element in self._select(selector):
                self._matched[element].append(declarations)

    def _rules(self, css: str) -> Iterator[tuple[str, _Declarations]]:
        """Yields each selector of a style sheet with its declarations."""
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                declarations = self._declarations(tinycss2.serialize(rule.content))
                if declarations.normal or declarations.important:
                    yield from (
                        (selector.strip(), declarations) for selector in tinycss2.serialize(rule.prelude).split(",")
                    )
            elif rule.type == "at-rule" and rule.lower_at_keyword == "import":
                self.budget.warn(*OUTSIDE_STYLE_SHEET)
            elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
                query = tinycss2.serialize(rule.prelude).strip()
                if query in ("all", "print"):
                    with self.budget.nested():
                        yield from self._rules(tinycss2.serialize(rule.content or []))
                elif "dark" not in query:
                    self.budget.warn("has styles under @media, which are left out")
            elif rule.type == "at-rule" and not rule.lower_at_keyword.endswith(_HARMLESS_AT_RULES):
                self.budget.warn(f"has styles under {quote('@' + rule.lower_at_keyword)}, which are left out")

    def _select(self, selector: str) -> set[Element]:
        """Returns the elements that a selector matches."""
        # It goes set by set from the left, since matching element by element can take exponential time.
        selected: set[Element] | None = None
        is_child = False
        for step in selector.replace(">", " > ").split():
            if step == ">":
                is_child = True
                continue
            if not _COMPOUND_SELECTOR.fullmatch(step):
                if not re.search(":(hover|active|focus)", selector):
                    self.budget.warn("has styles chosen by more than tag, class and id, which are left out")
                return set()
            sets = sorted([self._elements_by_selector[name] for name in re.findall(r"\*|[.#:]?[\w-]+", step)], key=len)
            self.budget.add_segments(1 + len(sets[0]) * len(sets))
            candidates = set.intersection(*sets)
            if selected is not None:
                candidates = {element for element in candidates if self._is_under(element, selected, is_child)}
            selected = candidates
            is_child = False
        return selected or set()

    def _is_under(self, element: Element, ancestors: set[Element], is_child: bool) -> bool:
        parent = self.parents.get(element)
        while parent is not None and parent not in ancestors and not is_child:
            parent = self.parents.get(parent)
        return parent in ancestors


def _specificity(selector: str) -> tuple[int, int, int]:
    tags = re.findall(r"(?:^|[\s>])[a-zA-Z]", selector)
    return selector.count("#"), selector.count(".") + selector.count(":"), len(tags)


def _expand_shorthand(name: str, value: str) -> Properties:
    """Returns the properties that a declaration sets, leaving out any that cannot change the picture."""
    if name == "marker":
        return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
    if name == "background":
        return {"background-color": value}
    if name == "font" and (match := _FONT_SHORTHAND.fullmatch(value)):
        before, size, family = match.groups()
        weight = re.search(r"bold|\d00", before)
        slant = "italic" if "italic" in before or "oblique" in before else "normal"
        return {
            "font-size": size,
            "font-family": family,
            "font-style": slant,
            "font-variant": "small-caps" if "small-caps" in before else "normal",
            "font-weight": weight[0] if weight else "400",
        }
    return {name: value} if may_matter(name, value) else {}
