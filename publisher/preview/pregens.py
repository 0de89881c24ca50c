"""Rolls the batch that the controls describe, and prints it."""

import re
from contextlib import suppress
from functools import cache

from msgspec import structs

from publisher.content.game import Game
from publisher.documents.layout import SheetLayout
from publisher.documents.printing import print_sheets
from publisher.engine.batch import Batch, Request, new_seed, parse_levels, roll, roll_again
from publisher.engine.character import Character
from publisher.engine.party import write_party
from publisher.errors import UsageError, UserError
from publisher.preview.controls import PregenControls
from publisher.preview.proofs import Download, Proof
from publisher.preview.watching import has_assets

_TRIES_FOR_A_NEW_NAME = 10


def pregens_proof(game: Game, controls: PregenControls) -> Proof:
    batch, controls = _roll(game, controls)
    printed = print_sheets(batch, SheetLayout(controls.paper))

    @cache
    def packet() -> bytes:
        return print_sheets(batch, SheetLayout(controls.paper, packet=True)).pdf

    # Printing reads fonts and pictures from the disk, where a later save could change them.
    if any(map(has_assets, game.folders)):
        with suppress(UserError):  # it is reported if the packet is asked for
            packet()

    seed = re.sub(r"[^\w-]+", "-", batch.seed).strip("-")[:40]
    downloads = {
        "sheets": Download(f"{game.id}-pregens-{seed}.pdf", lambda: printed.pdf),
        "packet": Download(f"{game.id}-packet-{seed}.pdf", packet),
        "party": Download(f"{game.id}-party-{seed}.yaml", lambda: write_party(batch, None)),
    }
    characters = [
        {"number": character.order.number, "name": character.name, "pages": pages}
        for character, pages in zip(batch.characters, printed.sheet_pages, strict=True)
    ]
    return Proof(controls, printed, downloads, characters)


def _roll(game: Game, controls: PregenControls) -> tuple[Batch, PregenControls]:
    request = Request(
        seed=controls.seed or new_seed(),
        count=controls.count,
        levels=parse_levels(game, controls.level) if controls.level else None,
        options=controls.options,
        settings=(f"class={controls.class_id}",) if controls.class_id else (),
    )
    first, rounds = roll(game, request), dict(controls.rounds)

    def character(number: int) -> Character:
        return roll_again(first, number, rounds[number]) if number in rounds else first.characters[number - 1]

    characters = [character(number) for number in range(1, controls.count + 1)]
    if number := controls.again:
        if number > controls.count:
            raise UsageError(f"There is no character {number} to roll again.", "Raise the count.")
        taken = {one.name for one in characters}
        for _ in range(_TRIES_FOR_A_NEW_NAME):
            rounds[number] = rounds.get(number, 0) + 1
            characters[number - 1] = character(number)
            if characters[number - 1].name not in taken:
                break
    kept = structs.replace(controls, seed=request.seed, rounds=rounds, again=None)
    return structs.replace(first, characters=tuple(characters)), kept
