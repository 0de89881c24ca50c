"""Rewrites docs/reference.md from the model's fields and the line under each."""

import re
from pathlib import Path
from typing import Annotated, Literal, get_args, get_origin

import yaml

from publisher.game import model
from publisher.game.model.keys import alternatives, fields
from publisher.game.model.step_base import StepBase
from publisher.game.model.steps import ChoiceBase
from publisher.game.yaml.field_docs import HACK_KEYS, LIST_KEYS, OF, descriptions
from publisher.game.yaml.nodes import MapNode, Scalar

PAGE = Path(__file__).with_name("reference.md")
PLAIN = yaml.safe_load((PAGE.parents[1] / "templates/themes/plain.yaml").read_bytes())
OPENING = """\
# Reference

<!-- Made by docs/make_reference.py from publisher/game/model. Change those, not this. -->

Every key of every file. Keys in **bold** are required, unless another stands instead or a hack inherits them.

{contents}

| Kind of value | Is |
|---|---|
| formula | [Worked out](formulas.md), with no braces: `level + 2`. |
| text | Words, with [Markdown](markdown.md#text) and `{{{{ formulas }}}}`. |
| words | Taken as they are typed; or where the key says prose, [the book's prose](format.md#the-book). |
| loop | `item in gear`: once for each of a list, which is then known as `item`. |
| name | What formulas will say: letters, digits and `_`, a letter first. |
| flag | `yes` or `no`. |
| picture, font | The name of a [picture's](pages.md#pictures) or a [font's](themes.md#fonts) file. |
| colour | Such as `"#0b4a5c"`, in quotes. |
| ink | A colour, or `text` (black), `soft` (dark grey), `accent`, `tint` (light grey), `paper` or `none`. |
| length | Such as `3mm` or `0.125in`, up to 3 inches. |
| list of … | `[a, b]`, or lines that start with a dash. One alone needs no list round it. |
"""
# Each part of the page: its heading, the page that explains it, and its models. Those that they hold follow them.
PARTS = [
    ("game.yaml", "format.md#gameyaml", [model.Manifest]),
    ("Themes", "themes.md", [model.Theme]),
    ("tables/", "tables.md", [model.TableSpec]),
    ("character.yaml and taste.yaml", "characters.md", [model.Recipe, ChoiceBase]),
    ("sheet.yaml", "sheets.md", [model.Sheet, model.PanelBase]),
    ("Printed tables", "format.md#printed-tables", [model.PrintedTable]),
    ("book/", "format.md#the-book", [model.Chapter, model.Chapter.__base__]),
    ("generators.yaml", "generators.md", [model.Generator]),
    ("packet.yaml", "sheets.md#the-packet", [model.Packet]),
    ("decks.yaml", "cards.md", [model.Deck]),
    ("presses/", "selling.md#other-shops", [model.Shop]),
    ("Party files", "parties.md", [model.PartyFile]),
    ("Items of lists", "format.md#hacks", [model.Part]),
]
# Where the model's own name would mean nothing to a designer.
CALLED = {
    "Manifest": "Game", "BookSettings": "Book settings", "TableSpec": "Table",
    "Recipe": "Character", "ChoiceBase": "Any choice", "PanelBase": "Any panel", "TextPanel": "Entries panel",
    "BookPart": "Any chapter or section", "Part": "Any item",
    "PageValue": "Value", "DesignedPage": "Own page", "GeneratorBlock": "Block", "CardSide": "Face",
    "CharacterList": "Listing",
}  # fmt: skip
GIVEN_BY_THE_TEMPLATE = (model.Packet, model.CharacterList, model.Tent, model.RulesPage)  # templates/packet.yaml
KINDS = {
    "bool": "flag", "int": "whole number", "float": "number", "str": "words", "Scalar": "words", "FontFile": "font",
    "PictureName": "picture, with formulas", "Background": "picture", "PaperName": "paper", "MapNode": "key: value",
    "TextTemplate": "text",
}  # fmt: skip


def reference() -> str:
    words, done = descriptions(), {kind for _, _, kinds in PARTS for kind in kinds}
    words["ChoiceBase"], words["BookPart"] = words["Roll"], words["Chapter"]
    lines = [OPENING.format(contents=" · ".join(link(title) for title, _, _ in PARTS))]
    for title, page, kinds in PARTS:
        lines += [f"## {title}", "", f"[How to use these keys]({page}).", ""]
        for kind in [*kinds, *held_by(kinds[0], done)]:
            lines += section(kind, words[kind.__name__])
    return "\n".join(lines)


def held_by(kind, done):
    """The models within this one that have no place on the page yet, depth first."""
    inner = [field.annotation for field in fields(kind).values()] if is_model(kind) else get_args(kind)
    for one in inner:
        if is_model(one):
            if one in done:
                continue
            done.add(one)
            yield one
        yield from held_by(one, done)


def section(kind, words):
    bases = [base for base in kind.__mro__[1:] if is_model(base) and base not in (model.Model, StepBase)]
    inherited = fields(bases[0]) if bases else {}
    also = f" It also has the keys of {' and '.join(link(called(base)).lower() for base in bases)}." if bases else ""
    rows, plain = [], in_plain(kind)
    for key, field in fields(kind).items():
        if key not in inherited:
            is_required = field.required and plain is None and kind not in GIVEN_BY_THE_TEMPLATE
            value = link("Theme") if (kind, key) == (model.Manifest, "theme") else value_of(field.annotation)
            default = shown((plain or {}).get(key, None if field.required else field.default))
            rows.append((f"**`{key}`**" if is_required else f"`{key}`", value, default, words[key]))
    if kind is model.PrintedTable:
        rows.insert(1, ("`of`", "formula", "", OF))
    if kind is model.Part:
        rows += [(f"`{key}`", "flag", "`no`", meaning) for key, meaning in HACK_KEYS.items()]
        rows += [(f"`{key}`", "words", "", meaning) for key, meaning in LIST_KEYS.items()]
    table = [f"| {' | '.join(row)} |" for row in [("Key", "Value", "Default", "Meaning"), ("---",) * 4, *rows]]
    return [f"### {called(kind)}", "", " ".join(kind.__doc__.split()) + also, "", *table, ""]


def in_plain(kind):
    """Every theme is laid over `plain`, so that gives its defaults."""
    regular = {key: family["regular"] for key, family in PLAIN["fonts"].items() if family}
    return {model.Theme: PLAIN, model.Sizes: PLAIN["sizes"], model.Fonts: regular}.get(kind)


def value_of(kind) -> str:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is tuple:
        return f"list of {value_of(arguments[0])}"
    if origin is dict:
        key = "[role](themes.md#styles)" if arguments[0] is model.Role else value_of(arguments[0])
        return f"{key}: {value_of(arguments[1])}"
    if origin is Literal:
        return ", ".join(f"`{word}`" for word in arguments)
    if origin is Annotated:
        low, high = arguments[1]
        return f"{value_of(arguments[0])}, {low:,g}–{high:,g}" if low < high else f"`{low}`"
    if origin is not None:
        kinds = alternatives(kind)
        return "anything" if {Scalar, MapNode} <= set(kinds) else ", ".join(map(value_of, kinds))
    return link(called(kind)) if is_model(kind) else KINDS.get(kind.__name__, kind.__name__.lower())


def shown(default) -> str:
    if isinstance(default, bool):
        return "`yes`" if default else "`no`"
    if isinstance(default, int | float):
        return f"`{default:g}`"
    return f"`{default}`" if default and isinstance(default, str) else ""


def is_model(kind) -> bool:
    return isinstance(kind, type) and issubclass(kind, model.Model)


def called(kind) -> str:
    return CALLED.get(kind.__name__) or re.sub(r"(?<=.)(?=[A-Z])", " ", kind.__name__).capitalize()


def link(heading: str) -> str:
    return f"[{heading}](#{re.sub(r'[./]', '', heading).lower().replace(' ', '-')})"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
