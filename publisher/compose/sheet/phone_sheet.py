"""Composes sheets for phones, each with its rules summary and the key that the browser stores its marks under."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import BlankEvaluator
from publisher.compose.packet.composer import PacketComposer
from publisher.compose.packet.rules_excerpt import ReferenceComposer
from publisher.compose.sheet.classes import values_for_class
from publisher.compose.sheet.composer import SheetComposer
from publisher.document.handout import Handout
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.engine.roll_party import Progress
from publisher.formula.format_value import key_of
from publisher.game.game import Game


def handouts_of(party: Party, event: str, progress: Progress | None = None) -> Iterator[Handout]:
    sheets, packet = SheetComposer(party.game, event), PacketComposer(party, event)
    for character in party.characters:
        tent = packet.tent(character)
        yield Handout(
            sheet=sheets.filled(party, character),
            number=str(character.number),
            under=tent.under,
            glance=tent.cards,
            reference=packet.reference(character),
            keys=_storage_keys(party, character, event),
        )
        if progress:
            progress(len(party.characters))


def blank_handouts(game: Game, options: tuple[str, ...], classes: Sequence[Any], event: str) -> Iterator[Handout]:
    sheets = SheetComposer(game, event)

    def evaluator(of_class: Any) -> BlankEvaluator:
        return BlankEvaluator.for_sheet(DocumentCache(game), options, values_for_class(game, of_class))

    references = ReferenceComposer(game, options, evaluator(None).text(game.packet.reference.title), event)
    for of_class in dict.fromkeys(classes or [None]):
        yield Handout(
            sheet=sheets.blank(options, of_class=of_class),
            number="",
            under="",
            glance=(),
            reference=references.reference_for(evaluator(of_class)),
            keys=(_storage_key(game, event, "" if of_class is None else key_of(of_class)),),
        )


def _storage_keys(party: Party, character: Character, event: str) -> tuple[str, ...]:
    """Returns keys that neither saving nor levelling changes.

    The second leaves out the name, so that a character whose name was left blank keeps their marks on getting one.
    """
    classes = character.names.get(party.game.recipe.class_step or "")
    first_class = next(iter(classes), None) if isinstance(classes, tuple) else classes
    file_name = party.file.stem if party.file and not party.seed else ""  # all else may be alike in two typed files
    facts = (file_name, *character.request.dice, "" if first_class is None else key_of(first_class))
    return tuple(_storage_key(party.game, event, *facts, name) for name in dict.fromkeys([character.name, ""]))


def _storage_key(game: Game, *facts: object) -> str:
    text = ascii([str(fact) for fact in (game.id, game.title, *facts)])
    return hashlib.blake2b(text.encode(), digest_size=10).hexdigest()
