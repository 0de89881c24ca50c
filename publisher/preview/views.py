"""What each view of the page shows, and what can be downloaded from it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

import publisher
from publisher import Document, Game, Party, UsageError
from publisher.build.book import print_book
from publisher.build.context import BuildContext
from publisher.build.decks import DeckRequest, find_decks, print_decks
from publisher.build.roll_results import print_listing, print_things
from publisher.build.sheet_options import SheetOptions
from publisher.build.sheets import print_sheets
from publisher.compose.roll_results import results_as_listing
from publisher.engine.roll_party import new_seed
from publisher.output import file_names
from publisher.preview.batches import roll_batch
from publisher.preview.controls import BookControls, CardControls, PregenControls, RollControls
from publisher.preview.drafts import Draft
from publisher.preview.proofs import Download, Proof


def _book(draft: Draft, controls: BookControls, _: Path | None) -> Proof:
    printed = print_book(draft, controls.options, controls.paper)
    draft.memory.turn()
    book = Download(file_names.book_name(draft.game), lambda press: print_book(press, controls.options, controls.paper))
    return Proof(controls, draft, printed, {} if draft.overruns else {"book": book}, printed.blemishes)


def _pregens(draft: Draft, controls: PregenControls, _: Path | None) -> Proof:
    party, controls = roll_batch(draft.game, controls)
    proof = _sheets(draft, controls, party)
    proof.downloads["party"] = Download(file_names.party_file_name(party), lambda _: publisher.party_file(party))
    return proof


def _party(draft: Draft, controls: BookControls, file: Path | None) -> Proof:
    if file is None:
        raise UsageError("No party file is open.", "Name one when you start: publish preview party.yaml")
    return _sheets(draft, controls, publisher.open_party(file, draft.game, options=controls.options))


def _sheets(draft: Draft, controls: BookControls, party: Party) -> Proof:
    def download(packet: bool) -> Download:
        def make(press: BuildContext) -> Document:
            return print_sheets(press, party, SheetOptions(controls.paper, packet=packet, event=party.event))

        return Download(f"{file_names.sheets_stem(party, packet=packet, fillable=False, up=1)}.pdf", make)

    downloads = {"sheets": download(packet=False), "packet": download(packet=True)}
    printed = downloads["sheets"].make(draft)
    characters = [
        {"number": character.number, "name": character.name, "pages": pages}
        for character, pages in zip(party.characters, printed.sheet_pages, strict=True)
    ]
    fixed = party.game.find_options(party.source.head.options) if party.source else ()
    return Proof(
        controls, draft, printed, downloads, party.warnings, characters, is_rolled=not party.source, fixed_options=fixed
    )


def _cards(draft: Draft, controls: CardControls, _: Path | None) -> Proof:
    controls = structs.replace(controls, seed=controls.seed or new_seed())
    decks, request = find_decks(draft.game, controls.deck or None), DeckRequest(controls.options, controls.seed)
    cards = Download(
        file_names.cards_name(draft.game, controls.deck and decks[0]),
        lambda press: print_decks(press, decks, request, controls.paper, "long"),
    )
    printed = cards.make(draft)
    return Proof(controls, draft, printed, {"cards": cards}, count=printed.cards, is_rolled=printed.seed is not None)


def rollable(game: Game) -> list[str]:
    return list(dict.fromkeys([*game.generators, *(name for name, table in game.tables.items() if table.die)]))


def _rolls(draft: Draft, controls: RollControls, _: Path | None) -> Proof:
    game, what = draft.game, controls.what or next(iter(rollable(draft.game)), "")
    options = controls.options if what in game.generators else ()
    rolls = publisher.roll_on(what, game, count=controls.count, seed=controls.seed, options=options)

    def make(press: BuildContext) -> Document:
        if rolls.batch:
            return print_things(press, rolls.batch, controls.paper)
        return print_listing(press, results_as_listing(game, rolls.title, rolls.results, rolls.seed), controls.paper)

    return Proof(
        structs.replace(controls, what=what, seed=rolls.seed),
        draft,
        make(draft),
        {"rolls": Download(file_names.rolls_name(rolls.title, rolls.seed, "pdf"), make)},
        rolls.batch.warnings if rolls.batch else (),
        count=len(rolls.results),
        is_rolled=True,
    )


class View(NamedTuple):
    controls: type[BookControls]
    proof: Callable[[Draft, Any, Path | None], Proof]  # it is given the party file, if one is open


VIEWS = {
    "book": View(BookControls, _book),
    "pregens": View(PregenControls, _pregens),
    "party": View(BookControls, _party),
    "cards": View(CardControls, _cards),
    "rolls": View(RollControls, _rolls),
}
