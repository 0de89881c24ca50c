"""Reads packet.yaml and sheet.yaml, whose templates are in the game's own words."""

import re
from typing import Any

from publisher import shipped
from publisher.game import model
from publisher.game.game_files import GameFiles
from publisher.game.sheet_panels import mismatched_keys, with_used_panels
from publisher.game.table_shorthand import TableShorthand
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, child_mapping, mapping, scalar, sequence
from publisher.locale.conventions import Conventions

_WORD = re.compile(r"\{\{ words\.(\w+) \}\}")


def read_packet(sources: GameFiles, builder: ModelBuilder, conventions: Conventions) -> model.Packet | None:
    """The game's packet.yaml, over the template and the language's words. Those stand in for one that is broken."""
    template = sources.default("packet")
    here = template.place
    words = mapping({scalar(key, here): scalar(word, here) for key, word in conventions.words.items()}, here)
    standard = mapping(template | {scalar("words", here): words}, here)
    own = sources.document("packet", standard) or standard
    spelt = words | {key: word for key, word in child_mapping(own, "words").items() if isinstance(word, Scalar)}
    return builder.build(model.Packet, _worded(own, spelt)) or builder.build(model.Packet, _worded(standard, words))


def read_sheet(
    sources: GameFiles, builder: ModelBuilder, table_shorthand: TableShorthand, packet: model.Packet | None
) -> model.Sheet | None:
    """The game's sheet.yaml, or else the template in the packet's words."""
    here, problems = sources.manifest.place, builder.problems
    words = {key: scalar(text.text, here) for key, text in packet.words.items()} if packet else {}
    node = sources.document("sheet", spell_out=table_shorthand.spelt_out) or _worded(sources.default("sheet"), words)
    node = with_used_panels(node, problems)
    before = len(problems)
    sheet = builder.build(model.Sheet, node)
    if sheet and len(problems) == before:
        problems += mismatched_keys(sheet, node)
    return sheet


def _worded(node: Node, words: dict[Any, Any]) -> Any:
    """Fills in a template's `{{ words.roster }}`. It is no formula, so a game may have a `words` of its own."""
    if isinstance(node, MapNode):
        return mapping({key: _worded(value, words) for key, value in node.items()}, node.place)
    if isinstance(node, ListNode):
        return sequence([_worded(item, words) for item in node], node.place)
    found = _WORD.fullmatch(node) if node.place.folder == shipped.TEMPLATES else None
    return words.get(found[1], node) if found else node
