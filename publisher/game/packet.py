"""Builds packet.yaml over its template, whose headings are filled in with the words of the game's language."""

import re
from collections.abc import Mapping
from typing import Any

from publisher import shipped
from publisher.game import model
from publisher.game.game_files import GameFiles
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, child_mapping, mapping, sequence, with_keys
from publisher.locale.conventions import Conventions

_WORD = re.compile(r"\{\{ words\.(\w+) \}\}")


def read_packet(files: GameFiles, builder: ModelBuilder, conventions: Conventions) -> model.Packet | None:
    """Returns the game's packet. The bare template stands in for a packet.yaml that is broken."""
    template = files.default("packet")
    default = with_keys(template, {"words": dict(conventions.words)})
    words = child_mapping(default, "words")
    merged = files.document("packet", default) or default
    game_words = words | {key: word for key, word in child_mapping(merged, "words").items() if isinstance(word, Scalar)}
    packet = builder.build(model.Packet, with_words(merged, game_words))
    return packet or builder.build(model.Packet, with_words(default, words))


def with_words(node: Node, words: Mapping[Any, Node]) -> Any:
    """Fills in a template's `{{ words.roster }}`. It is no formula, so a game may have a `words` of its own."""
    if isinstance(node, MapNode):
        return mapping({key: with_words(value, words) for key, value in node.items()}, node.place)
    if isinstance(node, ListNode):
        return sequence([with_words(item, words) for item in node], node.place)
    word = _WORD.fullmatch(node) if node.place.folder == shipped.TEMPLATES else None
    return words.get(word[1], node) if word else node
