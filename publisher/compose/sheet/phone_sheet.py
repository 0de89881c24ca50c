"""What a sheet gains on a screen: its rules, its tent's numbers, and a key that tells its owner from all others."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import BlankEvaluator
from publisher.compose.packet.composer import PacketComposer
from publisher.compose.packet.rules_excerpt import ReferenceComposer
from publisher.compose.sheet.classes import names_for
from publisher.compose.sheet.composer import SheetComposer
from publisher.document.handout import Handout
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.engine.roll_party import Progress
from publisher.formula.format_value import key_of
from publisher.game.game import Game


def handouts_of(party: Party, event: str, progress: Progress | None = None) -> Iterator[Handout]:
    sheets, packet = SheetComposer(party.game, event), PacketComposer(party, event)
    for one in party.characters:
        tent, keys = packet.tent(one), _keys(party, one, event)
        yield Handout(sheets.filled(party, one), str(one.number), tent.under, tent.cards, packet.reference(one), keys)
        if progress:
            progress(len(party.characters))


def blank_handouts(game: Game, options: tuple[str, ...], classes: Sequence[Any], event: str) -> Iterator[Handout]:
    sheets = SheetComposer(game, event)

    def filler(of_class: Any) -> BlankEvaluator:
        return BlankEvaluator.for_sheet(DocumentCache(game), options, names_for(game, of_class))

    references = ReferenceComposer(game, options, filler(None).text(game.packet.reference.title), event)
    for one in dict.fromkeys(classes or [None]):
        key = _key(game, event, "" if one is None else key_of(one))
        yield Handout(sheets.blank(options, of_class=one), "", "", (), references.reference_for(filler(one)), (key,))


def _keys(party: Party, character: Character, event: str) -> tuple[str, ...]:
    """Of nothing that saving or levelling changes. One whose name was left blank keeps their marks on getting one."""
    order, classes = character.request, character.names.get(party.game.recipe.class_step or "")
    first = next(iter(classes), None) if isinstance(classes, tuple) else classes
    origin = party.file.stem if party.file and not party.seed else ""  # all else may be alike in two typed files
    facts = (origin, *order.dice, "" if first is None else key_of(first))
    return tuple(_key(party.game, event, *facts, name) for name in dict.fromkeys([character.name, ""]))


def _key(game: Game, *facts: object) -> str:
    words = ascii([str(one) for one in (game.id, game.title, *facts)])
    return hashlib.blake2b(words.encode(), digest_size=10).hexdigest()
