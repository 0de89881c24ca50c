"""What `<style>` rules and `style` attributes declare for each element."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

import tinycss2

from publisher import limits
from publisher.errors import quote
from publisher.media.svg.budget import STYLE_SHEET, Tally
from publisher.media.svg.properties import LONGEST_VALUE, Properties
from publisher.media.svg.support import may_matter

_IDLE_AT_RULES = ("font-face", "keyframes", "charset", "namespace", "page")  # or named where they are used
_WIDE_COLOURS = ("color(", "lab(", "lch(", "oklab(", "oklch(")
_FONT = re.compile(r"(.*?)(?<![\w.])([\d.]++(?:[a-z]++|%))(?:\s*+/\s*+\S++)?\s++(.++)")
_COMPOUND = re.compile(r"(?:\*|[\w-]++)?(?:[.#][\w-]++|:root)*+")


class _Declared(NamedTuple):
    normal: Properties
    important: Properties


class Css:
    def __init__(self, root: Element, parents: Mapping[Element, Element], tally: Tally) -> None:
        self.root, self.parents, self.tally = root, parents, tally
        self._parsed: dict[str, _Declared] = {}
        self._matched: dict[Element, list[_Declared]] = defaultdict(list)
        self._named: dict[str, set[Element]] = defaultdict(set)  # by `tag`, `.class` and `#id`
        if any(sheet.get("media", "all") not in ("all", "") for sheet in root.iter("style")):
            tally.notice("has styles for certain media, which are used whatever those are")
        if sheets := ["".join(sheet.itertext()) for sheet in root.iter("style")]:
            self._apply("\n".join(sheets))

    def of(self, element: Element) -> Properties:
        declared = [*self._matched.get(element, ()), self._declared(element.get("style", ""))]
        in_order = [one.normal for one in declared] + [one.important for one in declared]
        self.tally.add_segments(len(declared) - 1 + sum(map(len, in_order)) // 20)
        return {name: value for properties in in_order for name, value in properties.items()}

    def _check_length(self, css: str) -> None:
        self.tally.add_segments(len(css) // 8)
        if len(css) > limits.SVG_STYLE_LENGTH:
            raise self.tally.fault(f"has over {limits.SVG_STYLE_LENGTH:,} characters of styles in one place")

    def _declared(self, css: str) -> _Declared:
        if css not in self._parsed:
            self._check_length(css)
            normal: dict[str, str] = {}
            important: dict[str, str] = {}
            for found in tinycss2.parse_blocks_contents(css, skip_comments=True):
                if found.type == "declaration":
                    value = tinycss2.serialize(found.value).strip()[:LONGEST_VALUE]
                    properties = important if found.important else normal
                    # Figma follows each colour with one in a wider space, for programs that know it.
                    if not (value.startswith(_WIDE_COLOURS) and found.lower_name in properties):
                        properties.update(_longhand(found.lower_name, value))
                elif found.type in ("qualified-rule", "at-rule"):
                    self.tally.notice("has styles within styles, which are left out")
            self._parsed[css] = _Declared(normal, important)
        return self._parsed[css]

    def _apply(self, css: str) -> None:
        css = re.sub(r"data:[\w/+;=-]{0,80},[\w+/=]++", "", css)  # embedded fonts are large, and are not used
        self._check_length(css)
        for element in self.root.iter():
            classes = [f".{name}" for name in element.get("class", "").split()]
            self.tally.add_segments(len(classes))
            for name in ("*", element.tag, f"#{element.get('id')}", *classes):
                self._named[name].add(element)
        self._named[":root"] = {self.root}
        for selector, declared in sorted(self._rules(css), key=lambda rule: _specificity(rule[0])):
            for element in self._select(selector):
                self._matched[element].append(declared)

    def _rules(self, css: str) -> Iterator[tuple[str, _Declared]]:
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                declared = self._declared(tinycss2.serialize(rule.content))
                if declared.normal or declared.important:
                    yield from ((one.strip(), declared) for one in tinycss2.serialize(rule.prelude).split(","))
            elif rule.type == "at-rule" and rule.lower_at_keyword == "import":
                self.tally.notice(*STYLE_SHEET)
            elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
                query = tinycss2.serialize(rule.prelude).strip()
                if query in ("all", "print"):
                    with self.tally.deeper():
                        yield from self._rules(tinycss2.serialize(rule.content or []))
                elif "dark" not in query:
                    self.tally.notice("has styles under @media, which are left out")
            elif rule.type == "at-rule" and not rule.lower_at_keyword.endswith(_IDLE_AT_RULES):
                self.tally.notice(f"has styles under {quote('@' + rule.lower_at_keyword)}, which are left out")

    def _select(self, selector: str) -> set[Element]:
        """Set by set from the left, since matching element by element can take exponential time."""
        found: set[Element] | None = None
        is_child = False
        for step in selector.replace(">", " > ").split():
            if step == ">":
                is_child = True
                continue
            if not _COMPOUND.fullmatch(step):
                if not re.search(":(hover|active|focus)", selector):
                    self.tally.notice("has styles chosen by more than tag, class and id, which are left out")
                return set()
            sets = sorted([self._named[name] for name in re.findall(r"\*|[.#:]?[\w-]+", step)], key=len)
            self.tally.add_segments(1 + len(sets[0]) * len(sets))
            here = set.intersection(*sets)
            found = here if found is None else {one for one in here if self._is_under(one, found, is_child)}
            is_child = False
        return found or set()

    def _is_under(self, element: Element, above: set[Element], is_child: bool) -> bool:
        parent = self.parents.get(element)
        while parent is not None and parent not in above and not is_child:
            parent = self.parents.get(parent)
        return parent in above


def _specificity(selector: str) -> tuple[int, int, int]:
    tags = re.findall(r"(?:^|[\s>])[a-zA-Z]", selector)
    return selector.count("#"), selector.count(".") + selector.count(":"), len(tags)


def _longhand(name: str, value: str) -> Properties:
    if name == "marker":
        return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
    if name == "background":
        return {"background-color": value}
    if name == "font" and (found := _FONT.fullmatch(value)):
        before, size, family = found.groups()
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
